function(tilereel_set_library_options target)
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE Threads::Threads fmt::fmt)
  tilereel_set_compile_options(${target})
endfunction()

# Folders with no inner loop over pixels or over a file's bytes. They are compiled apart.
file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS check/*.cpp jobs/*.cpp tools/convert/*.cpp
     tools/godot/*.cpp mapgen/merge/*.cpp mapgen/state/*.cpp)

# One of the three libraries, made of the sources in these folders.
function(tilereel_add_library target export_name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(REMOVE_ITEM sources ${cold_sources})
  add_library(${target} STATIC ${sources})
  add_library(tilereel::${export_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${export_name})
  tilereel_set_library_options(${target})
endfunction()

tilereel_add_library(tilereel_runtime runtime runtime)
target_compile_features(tilereel_runtime PUBLIC cxx_std_20)
target_include_directories(tilereel_runtime PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(tilereel_runtime PRIVATE hwy::hwy $<BUILD_INTERFACE:FastFloat::fast_float>)
set_source_files_properties(runtime/raster/raster.cpp runtime/raster/stretch.cpp
                            runtime/raster/column_plan.cpp runtime/raster/transfer.cpp
                            runtime/gpu/quads.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
# Precompiled, fmt's pragmas make GCC's intrinsics take an unoptimized build for an optimized one,
# and _mm_prefetch then does not compile. With this, hwy::Prefetch uses the compiler's builtin.
if(TILEREEL_PRECOMPILE)
  target_compile_definitions(tilereel_runtime PRIVATE HWY_DISABLE_CACHE_CONTROL)
endif()
if(TILEREEL_RUNTIME_ONLY)
  return()
endif()

tilereel_add_library(tilereel_io io io)
# Header-only, and needed only to build.
find_path(TILEREEL_RAPIDJSON_FOLDER rapidjson/reader.h REQUIRED)
find_path(TILEREEL_STB_FOLDER stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(tilereel_io SYSTEM PRIVATE ${TILEREEL_RAPIDJSON_FOLDER}
                                                      ${TILEREEL_STB_FOLDER})
target_link_libraries(
  tilereel_io
  PUBLIC tilereel_runtime
  PRIVATE pugixml::pugixml ZLIB::ZLIB PNG::PNG JPEG::JPEG GIF::GIF tilereel_found::zstd
          tilereel_found::webpdemux tilereel_found::webp)
if(NOT EMSCRIPTEN)
  target_link_libraries(tilereel_io PRIVATE tilereel_found::deflate)
endif()

add_library(tilereel_cold OBJECT ${cold_sources})
target_link_libraries(tilereel_cold PRIVATE tilereel_io)
tilereel_set_library_options(tilereel_cold)
tilereel_optimize_lightly(tilereel_cold)

tilereel_add_library(tilereel tilereel tools mapgen)
target_sources(tilereel PRIVATE $<TARGET_OBJECTS:tilereel_cold>)
target_link_libraries(tilereel PUBLIC tilereel_io)

# For the editor's server, the tests and the benchmarks, which may also use headers in src/.
add_library(tilereel_internal INTERFACE)
target_include_directories(tilereel_internal INTERFACE .)
target_link_libraries(tilereel_internal INTERFACE tilereel fmt::fmt Threads::Threads)
