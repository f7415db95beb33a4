find_package(httplib CONFIG QUIET)
set(httplib httplib::httplib)
if(NOT httplib_FOUND)
  # Debian's is a shared library with no CMake package, whose classes depend on these flags.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib_pc REQUIRED IMPORTED_TARGET cpp-httplib)
  set(httplib PkgConfig::httplib_pc)
endif()

tilereel_adopt(minizip minizip/zip.h)

set(examples ${PROJECT_SOURCE_DIR}/examples)
set(painter webgl.js webgl/program.js webgl/resources.js look.js placing.js)
list(TRANSFORM painter PREPEND ${PROJECT_SOURCE_DIR}/js/src/)
file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} web/*.js web/*.html web/*.css
     ${painter} ${examples}/harbour/* ${examples}/village/*.png ${examples}/village/*.json)
list(JOIN embedded "," embedded_names)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
set(embedded_source ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded.cpp)
add_custom_command(
  OUTPUT ${embedded_source}
  COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} -D FILES=${embedded_names} -D
          OUTPUT=${embedded_source} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ${PROJECT_SOURCE_DIR}/src/editing/*.cpp)
add_library(tilereel_editor STATIC ${sources} ${embedded_source})
target_include_directories(tilereel_editor PRIVATE . ../cli ${PROJECT_SOURCE_DIR}/js/native)
target_link_libraries(tilereel_editor PRIVATE tilereel_internal ${httplib} tilereel_found::minizip
                                              ZLIB::ZLIB)
tilereel_set_compile_options(tilereel_editor)
tilereel_optimize_lightly(tilereel_editor)
