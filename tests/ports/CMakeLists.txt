# A consumer of an installed SDK, which installed.sh copies out of the checkout. It is no part of the project's build.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)
find_package(likeness REQUIRED COMPONENTS io c)

add_executable(own_meshes own_meshes.cpp)
target_link_libraries(own_meshes PRIVATE likeness::preset)
add_executable(fingerprint fingerprint.cpp)
target_link_libraries(fingerprint PRIVATE likeness::io)
add_executable(avatar avatar.c)
target_link_libraries(avatar PRIVATE likeness::c)
