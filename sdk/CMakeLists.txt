likeness_add_module(core)
# Highway includes these files again for each instruction set.
set_source_files_properties(src/core/blend/sum_kernel.cpp src/core/blend/write_kernel.cpp
    src/core/layers/paint_kernel.cpp src/core/pose/skin_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
likeness_use(likeness_core PUBLIC glm expected)
likeness_use(likeness_core PRIVATE highway)
likeness_use_headers(likeness_core eigen utfcpp fast_float)
if(NOT MSVC)
    target_compile_options(likeness_core PRIVATE -fno-math-errno)
endif()

likeness_add_module(preset)
target_link_libraries(likeness_preset PUBLIC likeness::core)
likeness_use(likeness_preset PRIVATE zlib)
likeness_use_headers(likeness_preset json utfcpp)

if(LIKENESS_IO)
    likeness_add_module(io)
    set_source_files_properties(src/io/gltf/tinygltf.cpp src/io/image.cpp src/io/layers/texels.cpp src/io/png.cpp
        src/io/finish/atlas_layout.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(likeness_io PUBLIC likeness::preset)
    likeness_use(likeness_io PRIVATE draco meshoptimizer webp zlib)
    likeness_use_headers(likeness_io json utfcpp tinygltf stb xxhash)
endif()

if(LIKENESS_C)
    likeness_add_module(c SHARED)
    target_link_libraries(likeness_c PRIVATE likeness::io)
    target_compile_definitions(likeness_c PRIVATE LIKENESS_BUILDING_C LIKENESS_VERSION="${PROJECT_VERSION}")
    # Its users need no C++. The DLL has one name whichever compiler made it, since bindings load it by that.
    set_target_properties(likeness_c PROPERTIES INTERFACE_COMPILE_FEATURES "" SOVERSION 1)
    if(WIN32)
        set_target_properties(likeness_c PROPERTIES PREFIX "")
    elseif(APPLE)
        target_link_options(likeness_c PRIVATE "LINKER:-exported_symbol,_likeness_*")
    else()
        set(exports ${CMAKE_CURRENT_SOURCE_DIR}/src/c/exports.map)
        target_link_options(likeness_c PRIVATE "LINKER:--version-script=${exports}")
        set_target_properties(likeness_c PROPERTIES LINK_DEPENDS ${exports})
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL)
        set_target_properties(likeness_c PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endif()

if(LIKENESS_GL)
    likeness_add_module(gl)
    target_link_libraries(likeness_gl PUBLIC likeness::core)
    likeness_use_headers(likeness_gl khronos)
endif()

# For the project's own programs and tests, which may use the private headers.
add_library(likeness_internal INTERFACE)
target_include_directories(likeness_internal INTERFACE src)
