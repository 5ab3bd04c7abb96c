#include <likeness/core/limits.hpp>
#include <likeness/io/add_on.hpp>

#include "c/calls.hpp"
#include "preset/files/files.hpp"

using namespace likeness;
using namespace likeness::detail;
using namespace likeness::detail::c;

namespace {

Bytes copy_of_file(const void* bytes, std::size_t size, std::string_view name) {
    const std::span<const std::byte> given = bytes_in(bytes, size, "bytes");
    if (size > limits::model_file_bytes) {
        refuse(ErrorCode::limit_exceeded, printable(name), ": it is larger than the limit of ",
               limits::model_file_bytes >> 20U, " MiB");
    }
    return {given.begin(), given.end()};
}

std::optional<Bytes> ask_for_file(const likeness_load_options& options, const std::string& path) {
    const void* bytes = nullptr;
    std::size_t size = 0;
    if (options.read_file == nullptr || options.read_file(options.user, path.c_str(), &bytes, &size) == 0) {
        return std::nullopt;
    }
    return copy_of_file(bytes, size, path);
}

}  // namespace

SharedModel c::share(LoadedModel loaded, std::vector<Pixels> pixels) {
    std::string warnings = as_lines(loaded.warnings);
    return std::make_shared<ModelContents>(
        ModelContents{std::move(loaded), std::move(warnings), std::move(pixels)});
}

const LoadedModel& c::with_images(const SharedModel& model) {
    if (std::ranges::any_of(model->pixels, [](const Pixels& pixels) { return !pixels.rgba.empty(); })) {
        refuse(ErrorCode::invalid_argument, "this call reads images, and the model was finished with `raw_images`");
    }
    return model->loaded;
}

likeness_error* likeness_model_load(const void* bytes, size_t size, const char* name,
                                    const likeness_load_options* options, likeness_model** model) {
    return create(model, "model", [&] {
        const likeness_load_options given = options_in(options);
        LoadOptions loading{.compact = given.compact != 0};
        if (given.read_file != nullptr) {
            loading.files.read = [&](const std::string& path) { return ask_for_file(given, path); };
        }
        const std::string_view path = text_in(name, "name");
        return share(require(parse_model(copy_of_file(bytes, size, path), path, loading)));
    });
}

likeness_error* likeness_model_open(const char* path, const likeness_load_options* options,
                                    likeness_model** model) {
    return create(model, "model", [&] {
        const likeness_load_options given = options_in(options);
        if (given.read_file != nullptr) {
            refuse_argument("read_file", "is for likeness_model_load; this call reads the disk");
        }
        return share(require(load_model(path_from_utf8(text_in(path, "path")), {.compact = given.compact != 0})));
    });
}

likeness_error* likeness_add_on_load(const void* bytes, size_t size, const char* name,
                                     const likeness_load_options* options, likeness_add_on** add_on) {
    return create(add_on, "add_on", [&] {
        const likeness_load_options given = options_in(options);
        const std::filesystem::path own_path = path_from_utf8(text_in(name, "name"));
        if (!own_path.has_filename()) {
            refuse_argument("name", "must end in a file's name, which names the item");
        }
        std::optional<Bytes> own = copy_of_file(bytes, size, name);
        LoadOptions loading{.compact = given.compact != 0};
        // Its own file is asked for first.
        loading.files.read = [&](const std::string& path) {
            return own ? std::exchange(own, std::nullopt) : ask_for_file(given, path);
        };
        return require(load_add_on(own_path, loading));
    });
}

likeness_error* likeness_model_with(const likeness_model* model, const likeness_add_on* const* add_ons,
                                    size_t count, likeness_model** result) {
    return create(result, "result", [&] {
        const LoadedModel& body = with_images(contents_of(model, "model"));
        std::vector<LoadedModel> items;
        for (const likeness_add_on* add_on : array_in(add_ons, count, "add_ons")) {
            items.push_back(contents_of(add_on, cat("add_ons[", items.size(), ']')));
        }
        return share(require(add_to(body, items)));
    });
}
