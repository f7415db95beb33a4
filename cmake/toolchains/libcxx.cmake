# Clang with its own standard library, as on macOS.
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
# Debian's shared libc++ may be of an older release than its headers.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static-libstdc++)

set(platform libcxx)
include(${CMAKE_CURRENT_LIST_DIR}/own_prefix.cmake)
