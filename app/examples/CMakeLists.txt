# These use the public API alone.
add_executable(likeness_game game.cpp)
likeness_configure(likeness_game)
target_compile_definitions(likeness_game PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(likeness_game PRIVATE likeness::io likeness_system_ui likeness_glad glfw)

add_executable(likeness_own_meshes own_meshes.cpp)
likeness_configure(likeness_own_meshes)
target_link_libraries(likeness_own_meshes PRIVATE likeness::preset)
