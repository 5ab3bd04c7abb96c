find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_package(hwy REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_path(LIKENESS_UTFCPP_INCLUDE utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(LIKENESS_FAST_FLOAT_INCLUDE fast_float/fast_float.h REQUIRED)
likeness_add_module(core)
target_include_directories(likeness_core SYSTEM PRIVATE ${LIKENESS_UTFCPP_INCLUDE} ${LIKENESS_FAST_FLOAT_INCLUDE})
# Highway includes these files again for each instruction set.
set_source_files_properties(src/core/blend/sum_kernel.cpp src/core/blend/write_kernel.cpp
    src/core/layers/paint_kernel.cpp src/core/pose/skin_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(likeness_core PUBLIC glm::glm tl::expected PRIVATE hwy::hwy $<BUILD_INTERFACE:Eigen3::Eigen>)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Results must not depend on which multiplies and adds the compiler chooses to fuse.
    target_compile_options(likeness_core PRIVATE -ffp-contract=off -fno-math-errno)
endif()

find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
likeness_add_module(preset)
target_include_directories(likeness_preset SYSTEM PRIVATE ${LIKENESS_UTFCPP_INCLUDE})
target_link_libraries(likeness_preset PUBLIC likeness::core
    PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ZLIB::ZLIB)

if(LIKENESS_IO)
    find_package(draco REQUIRED)
    find_package(meshoptimizer REQUIRED)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(likeness_webp REQUIRED IMPORTED_TARGET libwebp)
    find_path(LIKENESS_TINYGLTF_INCLUDE tiny_gltf.h REQUIRED)
    find_path(LIKENESS_STB_INCLUDE stb/stb_image.h REQUIRED)
    find_path(LIKENESS_XXHASH_INCLUDE xxhash.h REQUIRED)
    likeness_add_module(io)
    set_source_files_properties(src/io/gltf/tinygltf.cpp src/io/image.cpp src/io/layers/texels.cpp src/io/png.cpp
        src/io/finish/atlas_layout.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(likeness_io SYSTEM
        PRIVATE ${LIKENESS_UTFCPP_INCLUDE} ${LIKENESS_TINYGLTF_INCLUDE} ${LIKENESS_STB_INCLUDE} ${LIKENESS_XXHASH_INCLUDE})
    target_link_libraries(likeness_io PUBLIC likeness::preset
        PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> draco::draco meshoptimizer::meshoptimizer
                PkgConfig::likeness_webp ZLIB::ZLIB)
endif()

if(LIKENESS_GL)
    set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
    likeness_generate_glad(${glad} 4.3 --mx)
    likeness_add_module(gl)
    target_sources(likeness_gl PRIVATE ${glad}/src/gl.c)
    target_include_directories(likeness_gl SYSTEM PRIVATE ${glad}/include)
    # A host may have a glad of its own.
    target_compile_definitions(likeness_gl PRIVATE GladGLContext=LikenessGladContext
        gladLoadGLContext=likeness_load_gl gladLoadGLContextUserPtr=likeness_load_gl_user_pointer)
    target_link_libraries(likeness_gl PUBLIC likeness::core)
endif()

# For the project's own programs and tests, which may use the private headers.
add_library(likeness_internal INTERFACE)
target_include_directories(likeness_internal INTERFACE src)
