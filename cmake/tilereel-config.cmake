# find_package(tilereel) gives tilereel::tilereel. COMPONENTS sdl also gives tilereel::sdl.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/tilereel-core.cmake)

foreach(component IN LISTS tilereel_FIND_COMPONENTS)
  if(component STREQUAL "sdl" AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/tilereel-sdl.cmake)
    find_package(SDL2 2.0.18 CONFIG REQUIRED)
    include(${CMAKE_CURRENT_LIST_DIR}/tilereel-sdl.cmake)
    set(tilereel_sdl_FOUND TRUE)
  elseif(tilereel_FIND_REQUIRED_${component})
    set(tilereel_FOUND FALSE)
    set(tilereel_NOT_FOUND_MESSAGE "this installation has no component '${component}'")
  endif()
endforeach()
