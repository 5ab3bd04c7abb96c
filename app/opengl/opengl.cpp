#include "opengl.hpp"

inline namespace opengl {

#define LIKENESS_DEFINE(type, name) type name = nullptr;
LIKENESS_OPENGL_FUNCTIONS(LIKENESS_DEFINE)

bool load_opengl(void (*(*find)(const char* name))()) {
    bool complete = true;
#define LIKENESS_LOAD(type, name)                 \
    (name) = reinterpret_cast<type>(find(#name)); \
    complete &= (name) != nullptr;
    LIKENESS_OPENGL_FUNCTIONS(LIKENESS_LOAD)
    return complete;
}

}  // namespace opengl
