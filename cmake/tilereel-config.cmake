# find_package(tilereel) gives tilereel::runtime, tilereel::io and tilereel::tilereel.
# COMPONENTS sdl also gives tilereel::sdl. COMPONENTS runtime, by itself, gives that target alone,
# and looks for no parser and no codec.
include(${CMAKE_CURRENT_LIST_DIR}/runtime_dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/tilereel-runtime.cmake)

if(NOT "${tilereel_FIND_COMPONENTS}" STREQUAL "runtime"
   AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/tilereel-core.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/io_dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/tilereel-core.cmake)
endif()
if("sdl" IN_LIST tilereel_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/tilereel-sdl.cmake)
  find_package(SDL2 2.0.18 CONFIG REQUIRED)
  include(${CMAKE_CURRENT_LIST_DIR}/tilereel-sdl.cmake)
endif()

foreach(component IN LISTS tilereel_FIND_COMPONENTS)
  if(TARGET tilereel::${component})
    set(tilereel_${component}_FOUND TRUE)
  elseif(tilereel_FIND_REQUIRED_${component})
    set(tilereel_FOUND FALSE)
    set(tilereel_NOT_FOUND_MESSAGE "this installation has no component '${component}'")
  endif()
endforeach()
