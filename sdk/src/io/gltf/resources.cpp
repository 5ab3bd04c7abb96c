#include <likeness/core/limits.hpp>
#include <likeness/core/mesh.hpp>

#include "core/support/name_map.hpp"
#include "core/support/numbers.hpp"
#include "io/gltf/repair.hpp"
#include "io/image_probe.hpp"
#include "preset/files/byte_stream.hpp"

namespace likeness::detail {
namespace {

using View = std::span<const std::byte>;

std::string decode_percents(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const auto code =
            uri[at] == '%' && at + 2 < uri.size() ? parse_unsigned(uri.substr(at + 1, 2), 16) : std::nullopt;
        text += code ? static_cast<char>(*code) : uri[at];
        at += code ? 2 : 0;
    }
    return text;
}

class ResourceReader {
public:
    ResourceReader(GltfSource& source, View binary_chunk, const FileAccess& access, DecodeBudget& budget,
                   Repairs& repairs)
        : source_(source),
          binary_chunk_(binary_chunk),
          access_(access),
          budget_(budget),
          repairs_(repairs),
          buffers_(member(source.json, "buffers").size()) {}

    void read_views() {
        for_each_at(source_.json, "bufferViews/*", [&](Json& view) {
            at_place(cat("bufferViews[", source_.views.size(), ']'),
                     [&] { source_.views.push_back(read_view(view)); });
        });
    }

    void read_images(std::vector<std::string>& warnings) {
        for (const Json& image : member(source_.json, "images")) {
            const std::string place = cat("images[", source_.images.size(), ']');
            const std::uint32_t view = index_at(image, "bufferView");
            const auto bytes =
                guarded([&] { return view == no_index ? fetch(text_at(image, "uri")) : source_.views[view]; });
            const auto usable = within(place, bytes.and_then(probe_image));
            if (!usable && usable.error().code == ErrorCode::limit_exceeded) {
                require(usable);
            } else if (!usable) {
                warnings.push_back(cat(usable.error().message, " (the model is shown without this texture)"));
            }
            source_.images.push_back(bytes.value_or(View{}));
            budget_.spend(source_.images.back().size());
        }
    }

    /// Also those that nothing uses, or that could not be read: they are still the model's.
    void list_files() {
        for (const char* list : {"buffers", "images"}) {
            for (const Json& entry : member(source_.json, list)) {
                const auto* uri = member(entry, "uri").get_ptr<const std::string*>();
                if (auto path = uri != nullptr ? file_named_by(*uri) : std::nullopt) {
                    source_.named_files.push_back(std::move(*path));
                }
            }
        }
    }

private:
    /// Nothing for embedded data, for a web address, and for a model in memory.
    std::optional<std::filesystem::path> file_named_by(std::string_view uri) const {
        if (!access_.folder || uri.starts_with("data:")) {
            return std::nullopt;
        }
        std::string name = decode_percents(uri);
        std::replace(name.begin(), name.end(), '\\', '/');
        if (name.empty() || name.starts_with("//") || name.find("://") != std::string::npos ||
            name.find('\0') != std::string::npos) {
            return std::nullopt;
        }
        return *access_.folder / path_from_utf8(name);
    }

    View keep(Bytes bytes) { return source_.storage.emplace_back(std::move(bytes)); }

    Bytes decode_data_uri(std::string_view uri) {
        constexpr std::string_view marker = ";base64,";
        const std::size_t start = uri.find(marker);
        if (start == std::string_view::npos) {
            malformed("its data URI is not valid base64");
        }
        const std::string_view digits = uri.substr(start + marker.size());
        if (auto bytes = decode_base64(digits)) {
            return std::move(*bytes);
        }
        std::string joined = decode_percents(digits);
        std::erase_if(
            joined, [](char letter) { return std::string_view(" \t\r\n").find(letter) != std::string_view::npos; });
        auto bytes = decode_base64(joined);
        if (!bytes) {
            malformed("its data URI is not valid base64");
        }
        repairs_.note("a data URI has line breaks, spaces or escapes", "it is read without them");
        return std::move(*bytes);
    }

    View fetch(const std::string& uri) {
        if (uri.starts_with("data:")) {
            return keep(decode_data_uri(uri));
        }
        const std::optional<std::filesystem::path> path = file_named_by(uri);
        if (!path) {
            refuse(ErrorCode::unsupported, "cannot fetch ", quote(uri), "; embed it",
                   access_.folder ? ", or put it beside the model" : ", or give the load a way to read files");
        }
        View& cached = files_[to_utf8(*path)];
        if (cached.empty()) {
            std::optional<Bytes> bytes = access_.read_if_there(*path, limits::model_file_bytes);
            if (!bytes) {
                refuse(ErrorCode::io, "there is no file ", shown(*path), "; keep it with the model");
            }
            cached = keep(std::move(*bytes));
            budget_.spend(cached.size());
        }
        return cached;
    }

    /// Buffers are read on demand, because meshopt's fallback buffers need not exist.
    View slice(const Json& range) {
        const std::uint32_t index = index_at(range, "buffer");
        if (!buffers_[index]) {
            const Json& buffer = member(source_.json, "buffers")[index];
            const View own = index == 0 ? binary_chunk_ : View{};
            buffers_[index] = at_place(cat("buffer ", index), [&] {
                return buffer.contains("uri") ? fetch(text_at(buffer, "uri")) : own;
            });
        }
        const auto offset = static_cast<std::uint64_t>(number_at(range, "byteOffset"));
        const std::uint64_t end = offset + index_at(range, "byteLength");
        const View whole = *buffers_[index];
        if (end <= whole.size()) {
            return whole.first(static_cast<std::size_t>(end)).subspan(static_cast<std::size_t>(offset));
        }
        // If the buffer is as long as it says, only the view is wrong, and its accessors may still fit.
        if (offset >= whole.size() ||
            whole.size() < index_at(member(source_.json, "buffers")[index], "byteLength")) {
            malformed("it needs ", end, " bytes of buffer ", index, ", which has ", whole.size(),
                      "; the data is cut short, so copy or export it again");
        }
        repairs_.note(cat("bufferViews[", source_.views.size(), "] ends past its buffer"), "it is cut to fit");
        return whole.subspan(static_cast<std::size_t>(offset));
    }

    View read_view(const Json& view) {
        const Json& meshopt = member(view, "extensions/EXT_meshopt_compression");
        if (meshopt.is_null()) {
            return slice(view);
        }
        return keep(decode_meshopt(meshopt, slice(meshopt), budget_));
    }

    GltfSource& source_;
    View binary_chunk_;
    const FileAccess& access_;
    DecodeBudget& budget_;
    Repairs& repairs_;
    std::vector<std::optional<View>> buffers_;
    NameMap<View> files_;
};

}  // namespace

std::size_t add_view(GltfSource& source, Bytes bytes) {
    source.json["bufferViews"].push_back({{"buffer", 0}, {"byteLength", bytes.size()}});
    source.views.emplace_back(source.storage.emplace_back(std::move(bytes)));
    return source.views.size() - 1;
}

void read_resources(GltfSource& source, View binary_chunk, const FileAccess& access, DecodeBudget& budget,
                    Repairs& repairs, std::vector<std::string>& warnings) {
    ResourceReader reader(source, binary_chunk, access, budget, repairs);
    reader.read_views();
    reader.read_images(warnings);
    reader.list_files();
}

}  // namespace likeness::detail
