# WebAssembly with SIMD, with the Emscripten on the PATH.
find_program(TILEREEL_EMCC emcc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(REAL_PATH ${TILEREEL_EMCC} emcc)
cmake_path(GET emcc PARENT_PATH emscripten)
set(platform wasm)
include(${CMAKE_CURRENT_LIST_DIR}/own_prefix.cmake)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
# Above -O1, linking needs a newer wasm-opt than conda-forge's Emscripten has. js/ runs it by itself.
set(CMAKE_EXE_LINKER_FLAGS_INIT -O1)
# Only for compiling: given to the linker, it would build the system's libraries anew.
add_compile_options(-flto)
# These keep locales, long doubles, scanf and spare decoders out of a page's download.
add_compile_definitions(
  FMT_STATIC_THOUSANDS_SEPARATOR=44 FMT_USE_LONG_DOUBLE=0 FMT_USE_INT128=0 FMT_USE_FLOAT128=0
  NO_GETENV NO_PUTENV
  HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_NO_INLINE)
