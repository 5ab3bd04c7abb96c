#include "gl/functions.hpp"

#include "core/support/errors.hpp"

#include <utility>

namespace likeness::detail {

Result<GlFunctions> GlFunctions::load(GpuBlender::Loader loader) {
    GlFunctions gl;
    bool complete = loader != nullptr;
#define LIKENESS_LOAD(type, name)                         \
    gl.name = reinterpret_cast<type>(loader("gl" #name)); \
    complete = complete && gl.name != nullptr;
    if (loader != nullptr) {
        LIKENESS_PASS_FUNCTIONS(LIKENESS_LOAD)
    }
#undef LIKENESS_LOAD

    GLint major_version = 0;
    GLint minor_version = 0;
    if (gl.GetString != nullptr && gl.GetIntegerv != nullptr && gl.GetString(GL_VERSION) != nullptr) {
        gl.GetIntegerv(GL_MAJOR_VERSION, &major_version);
        gl.GetIntegerv(GL_MINOR_VERSION, &minor_version);
    }
    if (!complete || std::pair(major_version, minor_version) < std::pair(4, 3)) {
        return fail(ErrorCode::unsupported, "the GPU pass needs a current OpenGL 4.3 context, and this one is ",
                    major_version, '.', minor_version);
    }
    return gl;
}

}  // namespace likeness::detail
