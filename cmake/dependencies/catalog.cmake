# Every dependency: how a system names it, its pinned upstream release, and how to build that.

# likeness::core

likeness_declare(glm TARGET glm::glm PACKAGE glm INCLUDE . NOTICE copying.txt
    URL https://github.com/g-truc/glm/releases/download/0.9.9.8/glm-0.9.9.8.zip
    SHA256 37e2a3d62ea3322e43593c34bae29f57e3e251ea89f4067506c94043769ade4c)

likeness_declare(expected TARGET tl::expected PACKAGE tl-expected INCLUDE include NOTICE COPYING
    URL https://github.com/TartanLlama/expected/archive/refs/tags/v1.1.0.tar.gz
    SHA256 1db357f46dd2b24447156aaf970c4c40a793ef12a8a9c2ad9e096d9801368df6)

likeness_declare(highway TARGET hwy::hwy PACKAGE hwy INCLUDE . NOTICE LICENSE
    URL https://github.com/google/highway/archive/refs/tags/1.2.0.tar.gz
    SHA256 7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343)
function(likeness_build_highway target source)
    likeness_compile_fetched(${target} ${source} hwy/abort.cc hwy/per_target.cc hwy/targets.cc)
    target_compile_definitions(${target} PUBLIC HWY_STATIC_DEFINE)
endfunction()

likeness_declare(eigen TARGET Eigen3::Eigen PACKAGE Eigen3 NO_MODULE INCLUDE . NOTICE COPYING.MPL2
    URL https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.bz2
    SHA256 b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626)

likeness_declare(utfcpp TARGET utf8cpp::utf8cpp HEADER utf8.h SUFFIX utf8cpp INCLUDE source NOTICE LICENSE
    URL https://github.com/nemtrif/utfcpp/archive/refs/tags/v4.0.5.tar.gz
    SHA256 ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf)

likeness_declare(fast_float TARGET FastFloat::fast_float HEADER fast_float/fast_float.h INCLUDE include
    NOTICE LICENSE-MIT
    URL https://github.com/fastfloat/fast_float/archive/refs/tags/v8.0.0.tar.gz
    SHA256 f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d)

# likeness::preset

likeness_declare(json TARGET nlohmann_json::nlohmann_json PACKAGE nlohmann_json 3.11 INCLUDE include NOTICE LICENSE.MIT
    URL https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
    SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)

likeness_declare(zlib TARGET ZLIB::ZLIB PACKAGE ZLIB INCLUDE . NOTICE LICENSE
    URL https://github.com/madler/zlib/releases/download/v1.3.2/zlib-1.3.2.tar.gz
    SHA256 bb329a0a2cd0274d05519d61c667c062e06990d72e125ee2dfa8de64f0119d16)
function(likeness_build_zlib target source)
    likeness_compile_fetched(${target} ${source} *.c EXCEPT "^(gz|infback)")
    # Its symbols then differ from those of a zlib that the host links too.
    target_compile_definitions(${target} PUBLIC $<BUILD_INTERFACE:Z_PREFIX>)
endfunction()

# likeness::io

# The header alone, which holds its licence: the hash of its archive has changed before.
likeness_declare(tinygltf TARGET TinyGLTF::TinyGLTF HEADER tiny_gltf.h INCLUDE .
    URL https://raw.githubusercontent.com/syoyo/tinygltf/v2.9.5/tiny_gltf.h
    SHA256 83399e2fb4697c3da49aa9c5758fd9be79175b06c18deb82a763b56257f1f620)

likeness_declare(stb TARGET stb::stb HEADER stb_image_resize.h SUFFIX stb INCLUDE . deprecated NOTICE LICENSE
    URL https://github.com/nothings/stb/archive/013ac3beddff3dbffafd5177e7972067cd2b5083.zip
    SHA256 b7f476902bbef1b30f8ecc2d9d95c459c32302c8b559d09b589b5955463b7af8)

likeness_declare(xxhash TARGET xxHash::xxhash HEADER xxhash.h INCLUDE . NOTICE LICENSE
    URL https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
    SHA256 aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)

# Finishing is tuned to this release's simplifier.
likeness_declare(meshoptimizer TARGET meshoptimizer::meshoptimizer PACKAGE meshoptimizer INCLUDE src NOTICE LICENSE.md
    URL https://github.com/zeux/meshoptimizer/archive/refs/tags/v0.18.tar.gz
    SHA256 f5bc07d7322e6292fe0afce03462b5c394d111386236f926fdc44d2aff3b854b)
function(likeness_build_meshoptimizer target source)
    likeness_compile_fetched(${target} ${source} src/*.cpp)
endfunction()

likeness_declare(webp TARGET WebP::webp PACKAGE WebP HEADER webp/decode.h LIBRARY webp INCLUDE src
    NOTICE COPYING
    URL https://storage.googleapis.com/downloads.webmproject.org/releases/webp/libwebp-1.5.0.tar.gz
    SHA256 7d6fab70cf844bf6769077bd5d7a74893f8ffd4dfb42861745750c63c2a5c92c)
function(likeness_build_webp target source)
    likeness_compile_fetched(${target} ${source} src/dec/*.c src/dsp/*.c src/utils/*.c
        EXCEPT "enc|cost|ssim|mips|msa|writer")
    target_include_directories(${target} PRIVATE ${source})
endfunction()

likeness_declare(draco TARGET draco::draco PACKAGE draco INCLUDE src NOTICE LICENSE
    URL https://github.com/google/draco/archive/1.5.7.tar.gz
    SHA256 bf6b105b79223eab2b86795363dfe5e5356050006a96521477973aba8f036fe1)
function(likeness_build_draco target source)
    set(folders attributes compression compression/* compression/*/* core mesh metadata point_cloud)
    list(TRANSFORM folders REPLACE ".+" "src/draco/\\0/*.cc")
    likeness_compile_fetched(${target} ${source} ${folders}
        EXCEPT "test|encod|cleanup|stripifier|splitter|builder|equivalent|features|mesh_utils|kd_tree|points_tree")
    set(features MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER BACKWARDS_COMPATIBILITY)
    list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
    list(JOIN features "" features)
    set(generated ${CMAKE_CURRENT_BINARY_DIR}/draco-features)
    file(CONFIGURE OUTPUT ${generated}/draco/draco_features.h CONTENT "#pragma once\n${features}")
    target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
endfunction()

# likeness::gl

# Khronos's header, from the smallest release that carries it with KHR/khrplatform.h. Nothing is linked.
likeness_declare(khronos TARGET Khronos::headers HEADER GL/glcorearb.h INCLUDE include
    URL https://github.com/NVIDIA/libglvnd/archive/refs/tags/v1.7.0.tar.gz
    SHA256 073e7292788d4d3eeb45ea6c7bdcce9bfdb3b3eef8d7dbd47f2f30dce046ef98)

# The program and the tests

likeness_declare(cli11 TARGET CLI11::CLI11 PACKAGE CLI11 INCLUDE include NOTICE LICENSE
    URL https://github.com/CLIUtils/CLI11/archive/v2.4.2.tar.gz
    SHA256 f2d893a65c3b1324c50d4e682c0cdc021dd0477ae2c048544f39eed6654b699a)

likeness_declare(glfw TARGET glfw PACKAGE glfw3 3.3 INCLUDE include NOTICE LICENSE.md
    URL https://github.com/glfw/glfw/archive/3.4.tar.gz
    SHA256 c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01)
function(likeness_build_glfw target source)
    # Its own CMake knows each window system, and only the program needs it.
    foreach(part DOCS EXAMPLES TESTS WAYLAND)
        set(GLFW_BUILD_${part} OFF)
    endforeach()
    set(GLFW_INSTALL OFF)
    set(GLFW_LIBRARY_TYPE STATIC)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(CMAKE_UNITY_BUILD OFF)
    add_subdirectory(${source} ${PROJECT_BINARY_DIR}/glfw EXCLUDE_FROM_ALL SYSTEM)
    add_library(${target} INTERFACE)
    target_link_libraries(${target} INTERFACE glfw)
endfunction()

# The panel takes any Dear ImGui, but the creator's window feeds it input as this release does.
likeness_declare(imgui TARGET likeness_host_imgui HEADER imgui.h SUFFIX imgui LIBRARY imgui stb
    VALIDATOR likeness_is_creators_imgui INCLUDE . NOTICE LICENSE.txt
    URL https://github.com/ocornut/imgui/archive/refs/tags/v1.86.tar.gz
    SHA256 6ba6ae8425a19bc52c5e067702c48b70e4403cd339cba02073a462730a63e825)
function(likeness_is_creators_imgui verdict folder)
    file(STRINGS ${folder}/imgui.h version REGEX "define IMGUI_VERSION +\"1\\.86\"")
    if(NOT version OR NOT EXISTS ${folder}/backends/imgui_impl_glfw.h)
        set(${verdict} FALSE PARENT_SCOPE)
    endif()
endfunction()
function(likeness_build_imgui target source)
    likeness_compile_fetched(${target} ${source} imgui*.cpp EXCEPT demo)
    if(LIKENESS_APP)
        target_sources(${target} PRIVATE ${source}/backends/imgui_impl_opengl3.cpp)
    endif()
    if(EMSCRIPTEN)
        target_compile_definitions(${target} PRIVATE IMGUI_IMPL_OPENGL_ES3)
    elseif(LIKENESS_APP)
        target_sources(${target} PRIVATE ${source}/backends/imgui_impl_glfw.cpp)
        target_compile_definitions(${target} PRIVATE GLFW_INCLUDE_NONE)
        target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
        likeness_use(${target} PRIVATE glfw)
    endif()
endfunction()

likeness_declare(googletest TARGET GTest::gmock_main PACKAGE GTest INCLUDE googletest/include googlemock/include
    URL https://github.com/google/googletest/archive/refs/tags/v1.16.0.tar.gz
    SHA256 78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399)
function(likeness_build_googletest target source)
    likeness_compile_fetched(${target} ${source} google*/src/*-all.cc googlemock/src/gmock_main.cc)
    target_include_directories(${target} PRIVATE ${source}/googletest ${source}/googlemock)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS ON)
    find_package(Threads REQUIRED)
    target_link_libraries(${target} PUBLIC Threads::Threads)
endfunction()
