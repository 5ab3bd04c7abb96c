include(GoogleTest)

add_library(likeness_test_support STATIC support/testing.cpp support/mannequin.cpp support/rig_styles.cpp)
likeness_configure(likeness_test_support)
target_include_directories(likeness_test_support PUBLIC .)
target_compile_definitions(likeness_test_support PRIVATE LIKENESS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(likeness_test_support PUBLIC likeness::preset likeness_internal)
likeness_use(likeness_test_support PUBLIC googletest)

# A locale with a decimal comma, for the tests alone.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
if(NOT EXISTS ${locales}/de_DE.UTF-8/LC_NUMERIC AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    file(MAKE_DIRECTORY ${locales})
    execute_process(COMMAND localedef -i de_DE -f UTF-8 ${locales}/de_DE.UTF-8 OUTPUT_QUIET ERROR_QUIET)
endif()
if(EXISTS ${locales}/de_DE.UTF-8/LC_NUMERIC)
    set(with_locale ENVIRONMENT LOCPATH=${locales})
endif()

# Optimising test code would double the time that it takes to build, and the SDK does the work. But MinGW's linker
# takes minutes over the sections of code that is not inlined.
if(MINGW)
    set(unoptimised -Og)
elseif(NOT MSVC)
    set(unoptimised -O0)
endif()

# likeness_add_tests(<name> <glob>... [LINK <library>...] [USE <dependency>...] [PROPERTIES <test property> <value>...])
function(likeness_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;USE;PROPERTIES")
    file(GLOB sources CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
    likeness_add_program(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE likeness_test_support ${arg_LINK})
    likeness_use(${name}_tests PRIVATE ${arg_USE})
    target_compile_options(${name}_tests PRIVATE ${unoptimised})
    set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
        DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 1200 ${with_locale} ${arg_PROPERTIES})
endfunction()

likeness_add_tests(core core/*.cpp preset/*.cpp USE highway json)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    # It replaces operator new, as the sanitizers do.
    likeness_add_tests(allocation allocation_test.cpp LINK $<TARGET_NAME_IF_EXISTS:likeness_io>)
    target_compile_definitions(allocation_tests PRIVATE LIKENESS_WITH_IO=$<BOOL:${LIKENESS_IO}>)
endif()

file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/include/*.hpp)
if(LIKENESS_UI)
    list(APPEND public_headers likeness/ui/panel.hpp)
endif()
list(TRANSFORM public_headers REPLACE ".+" "#include \"\\0\"")
list(JOIN public_headers "\n" public_headers)
file(CONFIGURE OUTPUT public_headers.inc CONTENT "${public_headers}\n")
add_library(host_macros OBJECT host_macros.cpp)
likeness_configure(host_macros)
target_include_directories(host_macros PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(host_macros PRIVATE likeness::core $<TARGET_NAME_IF_EXISTS:likeness_system_ui>)

if(LIKENESS_IO)
    likeness_add_tests(io io/*.cpp LINK likeness::io USE json meshoptimizer)
endif()

if(LIKENESS_C)
    likeness_add_tests(c c/*_test.cpp LINK likeness::c likeness::io)

    likeness_add_program(likeness_avatar ${PROJECT_SOURCE_DIR}/app/examples/avatar.c)
    target_link_libraries(likeness_avatar PRIVATE likeness::c)
    set_target_properties(likeness_avatar PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
        # The library needs the C++ half of their runtime.
        set_target_properties(likeness_avatar PROPERTIES LINKER_LANGUAGE CXX)
    endif()
    add_test(NAME c_example COMMAND likeness_avatar ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/puppet.gltf
        ${CMAKE_CURRENT_SOURCE_DIR}/c/tall.json c_example.glb)
    # A pattern overrides the exit status, so a sanitizer's report is looked for too.
    set_tests_properties(c_example PROPERTIES FAIL_REGULAR_EXPRESSION "Sanitizer|cannot write" PASS_REGULAR_EXPRESSION
        "4 sliders\r?\nBody reaches 2.25 m\r?\nfinished: 6 vertices, 4 triangles")
    if(NOT MSVC AND NOT APPLE)
        add_test(NAME c_symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/c/symbols.sh $<TARGET_FILE:likeness_c> ${CMAKE_OBJDUMP})
    endif()
endif()

if(LIKENESS_IO)
    likeness_add_program(likeness_fingerprint ports/fingerprint.cpp)
    target_link_libraries(likeness_fingerprint PRIVATE likeness::io)
    target_include_directories(likeness_fingerprint PRIVATE ${PROJECT_SOURCE_DIR}/app/examples)
    set_target_properties(likeness_fingerprint PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(LIKENESS_UI)
    likeness_add_tests(ui ui/*.cpp LINK likeness_system_ui)
    set(LIKENESS_OTHER_IMGUI "" CACHE PATH "The prefix of another Dear ImGui to test the panel against")
    if(LIKENESS_OTHER_IMGUI)
        likeness_add_tests(other_imgui ui/*.cpp LINK likeness::ui ${LIKENESS_OTHER_IMGUI}/lib/libimgui.so)
        target_compile_options(other_imgui_tests PRIVATE -idirafter ${LIKENESS_OTHER_IMGUI}/include)
    endif()
endif()

if(LIKENESS_IO AND LIKENESS_GL AND LIKENESS_UI)
    likeness_add_program(release_consumer release/consumer.cpp)
    target_compile_options(release_consumer PRIVATE ${unoptimised} $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions>)
    target_link_libraries(release_consumer PRIVATE likeness::io likeness::gl likeness_system_ui)
    add_test(NAME release_consumer COMMAND release_consumer ${CMAKE_CURRENT_SOURCE_DIR}/fixtures ${CMAKE_CURRENT_BINARY_DIR})
endif()

# likeness_add_scripts(<name>... [PROPERTIES <test property> <value>...]). They need bash and X11.
function(likeness_add_scripts)
    if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "PROPERTIES")
    foreach(script IN LISTS arg_UNPARSED_ARGUMENTS)
        add_test(NAME ${script} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/app/${script}.sh ${PROJECT_BINARY_DIR})
        set_tests_properties(${script} PROPERTIES TIMEOUT 400 ${arg_PROPERTIES})
    endforeach()
endfunction()

if(LIKENESS_APP)
    # Mesa leaks from a driver that is unloaded by the time of the report, so no suppression can name it.
    set(with_mesa ENVIRONMENT_MODIFICATION LSAN_OPTIONS=set:detect_leaks=0)
    likeness_add_tests(app app/*_test.cpp LINK likeness_app USE stb)
    likeness_add_tests(gl gl/*_test.cpp LINK likeness_app PROPERTIES ${with_mesa} LABELS opengl)
    likeness_add_scripts(command_line model_commands add_ons output_files)
    likeness_add_scripts(render layers motion PROPERTIES ${with_mesa})
    likeness_add_scripts(creator_window creator_safety creator_decals creator_items creator_gallery makehuman examples
        PROPERTIES ${with_mesa} RUN_SERIAL ON)
endif()

if(LIKENESS_CHARACTER)
    likeness_add_tests(character character/*_test.cpp release/*_test.cpp LINK likeness_app USE json)
    add_dependencies(character_tests likeness_character)
    likeness_add_scripts(large_inputs export rules)
    likeness_add_scripts(creator_motion game_shop PROPERTIES ${with_mesa} RUN_SERIAL ON)
endif()
