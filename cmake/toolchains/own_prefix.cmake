# Finds libraries only where scripts/build-deps puts them for ${platform}.
cmake_path(SET prefix NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/deps/${platform}/usr)
list(APPEND CMAKE_FIND_ROOT_PATH ${prefix})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(TILEREEL_LICENSES ${prefix}/share/*/copyright CACHE STRING "")
