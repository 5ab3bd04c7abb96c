# What makes a target compile, and compute the same numbers, with every compiler and processor.
function(likeness_make_portable target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj "$<$<COMPILE_LANGUAGE:CXX>:/Zc:__cplusplus;/EHsc>")
    else()
        # Results must not depend on which multiplies and adds the compiler chooses to fuse.
        target_compile_options(${target} PRIVATE -ffp-contract=off)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|x86|AMD64)")
        if(CMAKE_SIZEOF_VOID_P EQUAL 4)
            # The x87 keeps more digits than a float has.
            target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
        endif()
        if(MINGW)
            # On Windows, g++ puts AVX vectors on a stack that it has not aligned for them (GCC bug 54412).
            target_compile_options(${target} PRIVATE -Wa,-mbig-obj,-muse-unaligned-vector-move)
        endif()
    endif()
endfunction()

# The standard and warnings of every target of this project's own.
function(likeness_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    likeness_make_portable(${target})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3)
    else()
        # Designated initialisers leave out members that have defaults, on purpose.
        target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>"
            "$<$<COMPILE_LANGUAGE:C,CXX>:-Wconversion;-Wno-sign-conversion;-Wno-missing-field-initializers>")
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # A unity build includes sources, which g++ then takes for headers. Its notes on old ABIs concern nobody.
        target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage;-Wno-psabi>")
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # g++ 12 reports these falsely inside std::string and std::vector (GCC bugs 105329 and 107852).
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${LIKENESS_WERROR})
endfunction()

# likeness_add_module(<module> [SHARED]) defines likeness::<module> from sdk/src/<module>.
function(likeness_add_module module)
    set(type STATIC)
    if(ARGN)
        set(type ${ARGN})
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${module}/*.cpp)
    add_library(likeness_${module} ${type})
    likeness_add_sources(likeness_${module} ${sources})
    add_library(likeness::${module} ALIAS likeness_${module})
    likeness_configure(likeness_${module})
    set_target_properties(likeness_${module} PROPERTIES EXPORT_NAME ${module} POSITION_INDEPENDENT_CODE ON
        VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(likeness_${module}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE src)
endfunction()

# Adds sources, less those for another system: NAME_windows.cpp or NAME_posix.cpp.
function(likeness_add_sources target)
    set(sources ${ARGN})
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
    else()
        list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
    endif()
    target_sources(${target} PRIVATE ${sources})
    # In a unity build, the macros of windows.h would reach other files.
    list(FILTER sources INCLUDE REGEX "_windows\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Like add_executable. On Windows, its narrow strings are UTF-8, its paths may be long, and it has Linux's stack.
function(likeness_add_program target)
    add_executable(${target} ${ARGN})
    likeness_configure(${target})
    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows)
    if(MSVC)
        target_sources(${target} PRIVATE ${folder}/program.manifest)
        target_link_options(${target} PRIVATE /STACK:8388608)
    elseif(MINGW)
        target_sources(${target} PRIVATE ${folder}/program.rc)
        target_include_directories(${target} PRIVATE $<$<COMPILE_LANGUAGE:RC>:${folder}>)
        target_link_options(${target} PRIVATE -Wl,--stack,8388608)
    endif()
endfunction()

# Links NAME.js, an ES module whose default export instantiates NAME.wasm.
function(likeness_link_web_module target)
    target_link_options(${target} PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
        -sINITIAL_MEMORY=32MB)
endfunction()
