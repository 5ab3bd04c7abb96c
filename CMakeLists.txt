cmake_minimum_required(VERSION 3.25)
project(likeness VERSION 0.1.0 DESCRIPTION "A character creator for any glTF with morph targets" LANGUAGES CXX)

include(CMakeDependentOption)
option(LIKENESS_IO "Build likeness::io: glTF, packed models and MakeHuman" ON)
option(LIKENESS_GL "Build likeness::gl: the GPU blend pass" ON)
option(LIKENESS_UI "Provide likeness::ui: the Dear ImGui panel" ON)
cmake_dependent_option(LIKENESS_APP "Build the likeness program" ${PROJECT_IS_TOP_LEVEL}
    "LIKENESS_IO;LIKENESS_GL;LIKENESS_UI" OFF)
option(LIKENESS_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(LIKENESS_BENCH "Build the benchmark" OFF "LIKENESS_APP" OFF)
cmake_dependent_option(LIKENESS_FUZZ "Build the fuzz targets (needs clang)" OFF "LIKENESS_IO" OFF)
option(LIKENESS_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_CXX_EXTENSIONS OFF)
endif()

if(LIKENESS_GL)
    enable_language(C)
endif()
include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(sdk)
