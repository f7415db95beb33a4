find_package(CLI11 CONFIG REQUIRED)
# Debian's build is a shared library whose class layouts depend on its pkg-config flags.
pkg_check_modules(httplib_pc QUIET IMPORTED_TARGET cpp-httplib)
if(httplib_pc_FOUND)
  set(httplib PkgConfig::httplib_pc)
else()
  find_package(httplib CONFIG REQUIRED)
  set(httplib httplib::httplib)
endif()

file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} editor/web/*.js editor/web/*.html
     editor/web/*.css ../examples/harbour/* ../examples/village/*.png ../examples/village/*.json)
list(JOIN embedded "," embedded_names)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
set(embedded_source ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded.cpp)
add_custom_command(
  OUTPUT ${embedded_source}
  COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} -D FILES=${embedded_names} -D
          OUTPUT=${embedded_source} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} ../cmake/embed.cmake
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS editor/*.cpp)
add_library(tilereel_editor STATIC ${sources} ${embedded_source})
target_include_directories(tilereel_editor PUBLIC editor)
target_link_libraries(tilereel_editor PRIVATE tilereel_internal ${httplib})
tilereel_set_compile_options(tilereel_editor)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(tilereel_commands OBJECT ${sources})
target_include_directories(tilereel_commands PUBLIC cli)
target_compile_definitions(tilereel_commands PRIVATE TILEREEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilereel_commands PUBLIC tilereel::tilereel fmt::fmt Threads::Threads
                      PRIVATE tilereel_editor CLI11::CLI11 FastFloat::fast_float)
tilereel_set_compile_options(tilereel_commands)

# Loading SDL's libraries on Linux takes a fifth as long as a whole `optimize`. So there, `play`
# hands over to a second program, which is the same command with SDL linked in.
set(with_player player/command.cpp player/overlay.cpp player/player.cpp player/watched_map.cpp)
set(programs tilereel_cli)
if(NOT TILEREEL_SDL)
  add_executable(tilereel_cli player/absent.cpp)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(tilereel_cli player/hand_over.cpp)
  add_executable(tilereel-play ${with_player})
  target_link_libraries(tilereel-play PRIVATE tilereel::sdl)
  add_dependencies(tilereel_cli tilereel-play)
  list(APPEND programs tilereel-play)
else()
  add_executable(tilereel_cli ${with_player})
  target_link_libraries(tilereel_cli PRIVATE tilereel::sdl)
endif()
set_target_properties(tilereel_cli PROPERTIES OUTPUT_NAME tilereel)
foreach(program IN LISTS programs)
  target_link_libraries(${program} PRIVATE tilereel_commands)
  tilereel_set_compile_options(${program})
endforeach()

if(SKBUILD)
  install(TARGETS ${programs} DESTINATION ${SKBUILD_SCRIPTS_DIR})
elseif(TILEREEL_INSTALL)
  install(TARGETS ${programs})
endif()
