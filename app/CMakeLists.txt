find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
likeness_generate_glad(${glad} 3.3)
add_library(likeness_glad STATIC ${glad}/src/gl.c)
target_include_directories(likeness_glad SYSTEM PUBLIC ${glad}/include)

# Everything but main, so that tests can link it.
file(GLOB sources CONFIGURE_DEPENDS character.cpp console.cpp motions.cpp cli/*.cpp cli/commands/*.cpp editor/*.cpp editor/decals/*.cpp editor/items/*.cpp files/*.cpp platform/*.cpp render/*.cpp)
add_library(likeness_app STATIC ${sources})
likeness_configure(likeness_app)
target_include_directories(likeness_app PUBLIC . PRIVATE ../ui/src)
target_compile_definitions(likeness_app PRIVATE LIKENESS_VERSION="${PROJECT_VERSION}" GLFW_INCLUDE_NONE)
target_link_libraries(likeness_app
    PUBLIC likeness::io likeness::gl likeness_internal likeness_system_ui likeness_glad
    PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json glfw OpenGL::EGL PkgConfig::stb Threads::Threads)

add_executable(likeness main.cpp)
likeness_configure(likeness)
target_link_libraries(likeness PRIVATE likeness_app)

# The build tree is laid out like an installed one, where the program looks in ../share/likeness.
find_file(LIKENESS_FONT OpenSans-Regular.ttf REQUIRED
    PATHS /usr/share/fonts/truetype/open-sans /usr/share/fonts/open-sans /usr/share/fonts/TTF)
configure_file(${LIKENESS_FONT} ${LIKENESS_SHARE}/OpenSans-Regular.ttf COPYONLY)

add_subdirectory(examples)
