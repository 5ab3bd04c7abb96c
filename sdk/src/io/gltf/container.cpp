#include "io/gltf/container.hpp"

#include "preset/files/byte_stream.hpp"
#include "preset/json/typed_text.hpp"

namespace likeness::detail {
namespace {

constexpr std::uint32_t glb_magic = 0x46546C67;
constexpr std::uint32_t json_chunk_type = 0x4E4F534A;
constexpr std::uint32_t binary_chunk_type = 0x004E4942;
constexpr std::size_t glb_header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;

[[noreturn]] void refuse_foreign_file(std::string_view text) {
    refuse_if_side_file(text);
    constexpr std::string_view convert = "; export it as glTF 2.0 (.glb), for example from Blender";
    struct Signature {
        std::string_view start;
        std::string_view what;
        std::string_view advice;
    };
    for (const auto& [start, what, advice] : std::initializer_list<Signature>{
             {"version https://git-lfs", "a Git LFS pointer, not the model", "; fetch it with \"git lfs pull\""},
             {"Kaydara FBX", "an FBX file", convert},
             {"; FBX", "an FBX file", convert},
             {"BLENDER", "a Blender file", convert},
             {"PMX ", "a PMX file", convert},
             {"PXR-USDC", "a USD file", convert},
             {"PK\x03\x04", "a ZIP archive", "; unpack it and open the model inside"},
             {"\x1F\x8B", "compressed with gzip", "; unpack it first"},
             {"<", "a web page or XML, not glTF", "; if it was downloaded, fetch the raw file"},
             {"\xFF\xFE", "UTF-16 text", "; glTF must be saved as UTF-8"},
             {"\xFE\xFF", "UTF-16 text", "; glTF must be saved as UTF-8"}}) {
        if (text.starts_with(start)) {
            refuse(ErrorCode::unsupported, "it is ", what, advice);
        }
    }
    refuse(ErrorCode::unsupported, "it is not glTF, GLB, VRM or a packed model", convert);
}

GltfChunks split_glb(std::span<const std::byte> file) {
    ByteReader header(file);
    header.take(sizeof(glb_magic));
    if (const auto version = header.read<std::uint32_t>(); version != 2) {
        refuse(ErrorCode::unsupported, "it is GLB version ", version, "; export it as glTF 2.0");
    }
    const std::size_t length = header.read<std::uint32_t>();
    if (length > file.size() || length < glb_header_bytes) {
        malformed("it is cut short or damaged: its header says ", length, " bytes, and it has ", file.size(),
                  "; copy or export it again");
    }
    ByteReader reader(file.first(length).subspan(glb_header_bytes));
    GltfChunks chunks;
    while (reader.remaining() >= chunk_header_bytes && chunks.binary.empty()) {
        const auto size = reader.read<std::uint32_t>();
        const auto type = reader.read<std::uint32_t>();
        const auto content = reader.take(size);
        if (type == json_chunk_type && chunks.json.empty()) {
            chunks.json = as_text(content).substr(0, as_text(content).find_last_not_of('\0') + 1);
        } else if (type == binary_chunk_type) {
            chunks.binary = content;
        }
    }
    if (chunks.json.empty()) {
        malformed("this GLB has no JSON chunk; export it again");
    }
    return chunks;
}

}  // namespace

GltfChunks split_gltf(std::span<const std::byte> file) {
    std::string_view text = as_text(file);
    if (text.starts_with("glTF")) {
        return split_glb(file);
    }
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    if (trim(text).empty()) {
        malformed("it is empty; copy or export it again");
    }
    if (!trim(text).starts_with('{')) {
        refuse_foreign_file(trim(text));
    }
    return {text, {}};
}

Bytes join_glb(std::string json, std::span<const std::byte> binary) {
    const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
    json.resize(padded(json.size()), ' ');
    const std::uint64_t needed = std::uint64_t{json.size()} + glb_header_bytes + chunk_header_bytes +
                                 (binary.empty() ? 0 : chunk_header_bytes + padded(binary.size()));
    if (needed > std::numeric_limits<std::uint32_t>::max()) {
        refuse(ErrorCode::limit_exceeded, "the result would pass GLB's limit of 4 GiB");
    }
    const auto total = static_cast<std::uint32_t>(needed);
    Bytes file;
    file.reserve(total);
    append_raw(file, std::array{glb_magic, 2U, total});
    const auto append_chunk = [&](std::uint32_t type, std::span<const std::byte> content) {
        append_raw(file, std::array{static_cast<std::uint32_t>(padded(content.size())), type});
        file.insert(file.end(), content.begin(), content.end());
    };
    append_chunk(json_chunk_type, bytes_of(json));
    if (!binary.empty()) {
        append_chunk(binary_chunk_type, binary);
    }
    file.resize(total);
    return file;
}

}  // namespace likeness::detail
