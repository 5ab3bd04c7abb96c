find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
likeness_add_program(likeness_make_character ${sources})
# They name the traits without their prefix, which would clash with other files' names.
set_source_files_properties(rig/sliders.cpp rig/face_shapes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(likeness_make_character PRIVATE .)
target_link_libraries(likeness_make_character PRIVATE likeness::io likeness_internal Threads::Threads)
likeness_use(likeness_make_character PRIVATE meshoptimizer)

add_custom_command(OUTPUT ${LIKENESS_SHARE}/character.glb
    COMMAND likeness_make_character ${LIKENESS_SHARE}/character.glb
    DEPENDS likeness_make_character
    COMMENT "Making the bundled character" VERBATIM)
file(GLOB looks CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/presets/*.json ${PROJECT_SOURCE_DIR}/rules/*.json)
foreach(look IN LISTS looks)
    configure_file(${PROJECT_SOURCE_DIR}/${look} ${LIKENESS_SHARE}/${look} COPYONLY)
endforeach()
add_custom_target(likeness_character ALL DEPENDS ${LIKENESS_SHARE}/character.glb)
add_dependencies(likeness likeness_character)
