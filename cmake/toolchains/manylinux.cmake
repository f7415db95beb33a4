# This machine's own compiler, with every library but the C and C++ ones linked in.
set(platform manylinux)
include(${CMAKE_CURRENT_LIST_DIR}/own_prefix.cmake)
