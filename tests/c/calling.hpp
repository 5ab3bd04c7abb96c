#pragma once

#include <likeness/likeness.h>
#include <likeness/io/model_file.hpp>

#include "support/testing.hpp"

namespace likeness::test {

/// Stands for the handle, or with & for where a call puts one.
template <class Opaque>
class Owned {
public:
    Owned() = default;
    Owned(Owned&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Owned& operator=(Owned&&) = delete;
    ~Owned() { likeness_free(handle_); }

    operator Opaque*() const { return handle_; }
    Opaque** operator&() {
        likeness_free(std::exchange(handle_, nullptr));
        return &handle_;
    }

private:
    Opaque* handle_ = nullptr;
};

/// Its message, or one that says there was none. It frees the error.
inline std::string why(likeness_error* error) {
    std::string message = error == nullptr ? "(it succeeded)" : likeness_error_message(error);
    likeness_free(error);
    return message;
}

inline void ok(likeness_error* error) {
    if (error != nullptr) {
        throw std::runtime_error(why(error));
    }
}

inline std::uint32_t code_of(likeness_error* error) {
    const std::uint32_t code = likeness_error_code(error);
    likeness_free(error);
    return code;
}

inline std::string text_of(const likeness_buffer* buffer) {
    return {likeness_buffer_data(buffer), likeness_buffer_size(buffer)};
}

template <class Info, class... Parameters, class... Arguments>
Info info_from(likeness_error* (*get)(Parameters...), const Arguments&... arguments) {
    Info info{.size = sizeof(Info)};
    ok(get(arguments..., &info));
    return info;
}

inline Owned<likeness_model> c_model(const std::string& bytes) {
    Owned<likeness_model> model;
    ok(likeness_model_load(bytes.data(), bytes.size(), "model.glb", nullptr, &model));
    return model;
}

inline std::string glb_of(ModelData data) {
    const std::vector<std::byte> bytes = ok(write_glb(ok(Model::create(std::move(data)))));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Owned<likeness_look> c_look(const likeness_model* model, std::string_view preset = "{}") {
    Owned<likeness_look> look;
    ok(likeness_look_create(model, &look));
    ok(likeness_look_read_preset(look, preset.data(), preset.size(), LIKENESS_MERGE, nullptr));
    return look;
}

inline float c_slider(const likeness_look* look, const char* name) {
    float value = 0;
    ok(likeness_look_get_slider(look, name, &value));
    return value;
}

inline std::string c_part(const likeness_look* look, const char* name) {
    const char* choice = nullptr;
    ok(likeness_look_get_part(look, name, &choice));
    return choice;
}

inline std::string c_preset(const likeness_look* look) {
    Owned<likeness_buffer> text;
    ok(likeness_look_write_preset(look, &text));
    return text_of(text);
}

/// A strip of six vertices from y = 0 to 2, and a hat. The values that tests expect are read from puppet.gltf.
class WithCPuppet : public ::testing::Test {
protected:
    const std::string file_ = read_text(fixture("puppet.gltf"));
    Owned<likeness_model> model_ = c_model(file_);
    Owned<likeness_look> look_ = c_look(model_);
};

}  // namespace likeness::test
