cmake_minimum_required(VERSION 3.22)
project(
  tilereel
  VERSION 0.1.0
  DESCRIPTION "The toolkit for animated tile maps"
  LANGUAGES C CXX)

option(TILEREEL_APPS "Build the tilereel command" ${PROJECT_IS_TOP_LEVEL})
option(TILEREEL_SDL "Build the SDL2 back end, and the player if the command is built"
       ${PROJECT_IS_TOP_LEVEL})
option(TILEREEL_PYTHON "Build the Python module" OFF)
option(TILEREEL_TESTS "Build the tests and the examples" OFF)
option(TILEREEL_BENCHMARKS "Build the benchmarks" OFF)
option(TILEREEL_FUZZERS "Build the libFuzzer targets; needs Clang" OFF)
option(TILEREEL_INSTALL "Make install and package rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/compile_options.cmake)

add_subdirectory(src)
if(TILEREEL_SDL)
  find_package(SDL2 2.0.18 CONFIG REQUIRED)
  add_subdirectory(src/sdl)
endif()
if(TILEREEL_APPS)
  add_subdirectory(apps)
endif()
if(TILEREEL_PYTHON)
  add_subdirectory(python)
endif()
if(TILEREEL_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(TILEREEL_INSTALL)
  include(cmake/install.cmake)
endif()
