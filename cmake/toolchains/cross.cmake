# What the toolchains here share. Set `triple` and `suffix` first. The host's libraries must not be found.
set(CMAKE_C_COMPILER ${triple}-gcc${suffix})
set(CMAKE_CXX_COMPILER ${triple}-g++${suffix})
set(CMAKE_FIND_ROOT_PATH /usr/${triple})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
