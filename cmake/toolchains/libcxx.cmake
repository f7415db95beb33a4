# Clang with its own standard library, as on macOS.
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)

set(platform libcxx)
include(${CMAKE_CURRENT_LIST_DIR}/own_prefix.cmake)
