# 32-bit x86 Linux, with Debian's cross compiler, where size_t has 32 bits. The host's kernel runs the tests.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(triple i686-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR /usr/${triple}/lib/ld-linux.so.2 --library-path /usr/${triple}/lib)
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
