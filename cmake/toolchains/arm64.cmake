# 64-bit Arm Linux, with Debian's cross compiler. qemu runs the tests.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(triple aarch64-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L /usr/${triple})
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
