# The standard and warnings of every target that this project compiles.
function(likeness_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Designated initialisers leave out members that have defaults, on purpose.
        target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>"
            "$<$<COMPILE_LANGUAGE:CXX>:-Wconversion;-Wno-sign-conversion;-Wno-missing-field-initializers>")
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # A unity build includes sources, which g++ then takes for headers.
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # g++ 12 reports these falsely inside std::string and std::vector (GCC bugs 105329 and 107852).
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${LIKENESS_WERROR})
endfunction()

# Defines likeness::<module> from sdk/src/<module>.
function(likeness_add_module module)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${module}/*.cpp)
    add_library(likeness_${module} STATIC ${sources})
    add_library(likeness::${module} ALIAS likeness_${module})
    likeness_configure(likeness_${module})
    set_target_properties(likeness_${module} PROPERTIES EXPORT_NAME ${module} POSITION_INDEPENDENT_CODE ON
        VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(likeness_${module}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE src)
endfunction()

# Generates an OpenGL loader in <folder>/src/gl.c and <folder>/include. Further arguments go to glad's C generator.
function(likeness_generate_glad folder version)
    find_program(LIKENESS_GLAD glad REQUIRED)
    add_custom_command(OUTPUT ${folder}/src/gl.c ${folder}/include/glad/gl.h
        COMMAND ${LIKENESS_GLAD} --quiet --reproducible --api gl:core=${version} --extensions=GL_KHR_debug
                --out-path ${folder} c ${ARGN}
        COMMENT "Generating the OpenGL ${version} loader" VERBATIM)
    # Lint needs the header without building the libraries.
    add_custom_target(likeness_loader_${version} DEPENDS ${folder}/src/gl.c)
endfunction()
