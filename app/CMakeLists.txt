# Everything but main, so that tests can link it.
file(GLOB sources CONFIGURE_DEPENDS character.cpp console.cpp motions.cpp editor/*.cpp editor/decals/*.cpp
    editor/items/*.cpp files/*.cpp platform/*.cpp render/*.cpp)
add_library(likeness_app STATIC ${sources})
likeness_configure(likeness_app)
target_include_directories(likeness_app PUBLIC . opengl PRIVATE ../ui/src)
target_compile_definitions(likeness_app PUBLIC GLFW_INCLUDE_NONE PRIVATE LIKENESS_VERSION="${PROJECT_VERSION}")
target_link_libraries(likeness_app PUBLIC likeness::io likeness::gl likeness_internal likeness_system_ui)
likeness_use_headers(likeness_app json)
if(EMSCRIPTEN)
    add_subdirectory(platform/web)
    return()
endif()

add_library(likeness_opengl STATIC opengl/opengl.cpp)
likeness_configure(likeness_opengl)
target_include_directories(likeness_opengl PUBLIC opengl)
target_compile_definitions(likeness_opengl PUBLIC GLFW_INCLUDE_NONE)
likeness_use(likeness_opengl PUBLIC khronos glfw)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp cli/commands/*.cpp platform/desktop/*.cpp)
likeness_add_sources(likeness_app ${sources})
find_package(Threads REQUIRED)
target_link_libraries(likeness_app PUBLIC likeness_opengl PRIVATE Threads::Threads "$<$<BOOL:${WIN32}>:ole32;shell32;uuid>")
likeness_use_headers(likeness_app cli11)

# EGL renders with no display. Without it, a hidden window does.
if(NOT WIN32 AND NOT APPLE)
    find_package(OpenGL QUIET COMPONENTS EGL)
endif()
if(TARGET OpenGL::EGL)
    target_sources(likeness_app PRIVATE platform/desktop/offscreen/egl.cpp)
    target_link_libraries(likeness_app PRIVATE OpenGL::EGL)
else()
    target_sources(likeness_app PRIVATE platform/desktop/offscreen/hidden_window.cpp)
endif()

likeness_add_program(likeness main.cpp)
target_link_libraries(likeness PRIVATE likeness_app)

# The build tree is laid out like an installed one, where the program looks in ../share/likeness.
# Without this font, it takes the system's.
find_file(LIKENESS_FONT OpenSans-Regular.ttf NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/share/fonts/truetype/open-sans /usr/share/fonts/open-sans /usr/share/fonts/TTF)
file(MAKE_DIRECTORY ${LIKENESS_SHARE})
if(LIKENESS_FONT)
    configure_file(${LIKENESS_FONT} ${LIKENESS_SHARE}/OpenSans-Regular.ttf COPYONLY)
endif()

add_subdirectory(examples)
