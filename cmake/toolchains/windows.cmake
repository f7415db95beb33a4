# 64-bit Windows, with MinGW-w64. The programs need no DLL but the system's.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

set(platform windows)
include(${CMAKE_CURRENT_LIST_DIR}/own_prefix.cmake)
# The system's own headers and libraries.
list(APPEND CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
