# Header-only, and needed only to build.
find_path(TILEREEL_RAPIDJSON_FOLDER rapidjson/reader.h REQUIRED)
find_path(TILEREEL_STB_FOLDER stb_image.h PATH_SUFFIXES stb REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS runtime/*.cpp io/*.cpp tools/*.cpp mapgen/*.cpp)
add_library(tilereel STATIC ${sources})
add_library(tilereel::tilereel ALIAS tilereel)
set_target_properties(tilereel PROPERTIES POSITION_INDEPENDENT_CODE ON
                                          CXX_VISIBILITY_PRESET hidden)
target_compile_features(tilereel PUBLIC cxx_std_20)
target_include_directories(
  tilereel
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE .)
target_include_directories(tilereel SYSTEM PRIVATE ${TILEREEL_RAPIDJSON_FOLDER} ${TILEREEL_STB_FOLDER})
target_link_libraries(
  tilereel
  PRIVATE Threads::Threads
          fmt::fmt
          pugixml::pugixml
          hwy::hwy
          ZLIB::ZLIB
          PNG::PNG
          JPEG::JPEG
          GIF::GIF
          PkgConfig::tilereel_isal
          PkgConfig::tilereel_zstd
          PkgConfig::tilereel_webp)
tilereel_set_compile_options(tilereel)
set_source_files_properties(runtime/render/raster.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# For our own fronts, tests and benchmarks, which may also use the headers in src/.
add_library(tilereel_internal INTERFACE)
target_include_directories(tilereel_internal INTERFACE .)
target_link_libraries(tilereel_internal INTERFACE tilereel fmt::fmt Threads::Threads)
