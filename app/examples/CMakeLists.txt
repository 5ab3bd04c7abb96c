# These use the public API alone.
likeness_add_program(likeness_game game.cpp)
target_link_libraries(likeness_game PRIVATE likeness::io likeness_system_ui likeness_opengl)

likeness_add_program(likeness_own_meshes own_meshes.cpp)
target_link_libraries(likeness_own_meshes PRIVATE likeness::preset)
