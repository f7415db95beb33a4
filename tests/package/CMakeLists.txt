# A user's project, for scripts/check-packages.
cmake_minimum_required(VERSION 3.24)
project(client CXX)

if(TILEREEL_SOURCE)
  add_subdirectory(${TILEREEL_SOURCE} tilereel)
  if(TARGET tilereel_cli OR TARGET tilereel-tests OR TARGET tilereel_sdl)
    message(FATAL_ERROR "add_subdirectory pulled in more than the library")
  endif()
else()
  find_package(tilereel 0.1 REQUIRED COMPONENTS sdl)
  # Every part of io links without the tools.
  add_executable(whole-io examples/runtime_only.cpp)
  target_link_libraries(whole-io PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,tilereel::io>)
  add_executable(sdl-game examples/sdl_game.cpp)
  target_link_libraries(sdl-game PRIVATE tilereel::sdl)
endif()
add_executable(first-picture examples/first_picture.cpp)
target_link_libraries(first-picture PRIVATE tilereel::tilereel)
