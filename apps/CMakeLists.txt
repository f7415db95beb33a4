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

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp editor/*.cpp)
add_executable(tilereel_cli ${sources} ${embedded_source})
set_target_properties(tilereel_cli PROPERTIES OUTPUT_NAME tilereel)
target_include_directories(tilereel_cli PRIVATE editor)
target_compile_definitions(tilereel_cli PRIVATE TILEREEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilereel_cli PRIVATE tilereel_internal CLI11::CLI11 pugixml::pugixml ${httplib})

if(TILEREEL_SDL)
  target_sources(tilereel_cli PRIVATE player/overlay.cpp player/player.cpp player/watched_map.cpp)
  target_include_directories(tilereel_cli PRIVATE player)
  target_compile_definitions(tilereel_cli PRIVATE TILEREEL_WITH_PLAYER)
  target_link_libraries(tilereel_cli PRIVATE tilereel::sdl)
endif()
tilereel_set_compile_options(tilereel_cli)

if(SKBUILD)
  install(TARGETS tilereel_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
