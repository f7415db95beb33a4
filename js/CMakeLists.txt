# Sources that compile anywhere, so that the linter can see them.
function(tilereel_add_bindings target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} OBJECT ${sources})
  target_include_directories(${target} PRIVATE . native ../apps/cli)
  target_link_libraries(${target} PUBLIC tilereel::tilereel fmt::fmt)
  tilereel_set_compile_options(${target})
endfunction()
tilereel_add_bindings(tilereel_js native)
tilereel_add_bindings(tilereel_js_page native/page)
tilereel_add_bindings(tilereel_js_node native/node)
foreach(side module page_side)
  add_library(tilereel_codecs_${side} OBJECT codecs/${side}.cpp)
  target_link_libraries(tilereel_codecs_${side} PUBLIC tilereel_internal)
  tilereel_set_compile_options(tilereel_codecs_${side})
endforeach()
if(NOT EMSCRIPTEN)
  return()
endif()

# The rest is built for size, which calls a function even to fill an array.
function(tilereel_build_at level)
  list(TRANSFORM ARGN REPLACE .+ ../src/\\0.cpp)
  set_source_files_properties(${ARGN} DIRECTORY ../src PROPERTIES COMPILE_OPTIONS ${level}
                                                                  SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
tilereel_build_at(-O2 runtime/raster/raster runtime/raster/stretch runtime/gpu/quads runtime/model/image
                  runtime/scene/cell_edits io/image/png_strip io/image/pixel_deflate io/json/json_writer)
tilereel_build_at(-Os runtime/gpu/gpu_scene runtime/gpu/chunk runtime/gpu/chunk_store runtime/gpu/vertex_buffers
                  io/files/file_source io/json/json_tokens
                  io/image/png_writer io/image/png_colors io/image/deflate)
# Each is a unit of its own, so that the linker can take a page's version in its place.
tilereel_build_at(-Oz io/image/jpeg_decoder io/image/gif_decoder io/image/bmp_decoder
                  io/image/webp_decoder io/aseprite/decoder io/tiled/zstd_stream io/files/is_disk)
tilereel_build_at(-Oz io/tiled/world_patterns) # Alone, so that a page links none of std::regex.
set_source_files_properties(native/numbers.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
foreach(target tilereel tilereel_cold) # No page has the tools.
  target_compile_options(${target} PRIVATE -Os)
endforeach()

execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
                OUTPUT_STRIP_TRAILING_WHITESPACE)
set(features simd exception-handling bulk-memory sign-ext nontrapping-float-to-int mutable-globals
             multivalue reference-types)
list(TRANSFORM features PREPEND --enable-)

function(tilereel_run_wasm_opt host)
  add_custom_command(
    TARGET ${host} POST_BUILD WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/wasm
    COMMAND ${binaryen}/bin/wasm-opt ${ARGN} ${features} ${host}.wasm -o ${host}.wasm)
endfunction()

# wasm/<host>.wasm and its glue, beside the sources that import them. `passes` are wasm-opt's.
function(tilereel_add_module host libraries passes)
  add_executable(${host})
  set_target_properties(${host} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/wasm)
  target_link_libraries(${host} PRIVATE ${libraries})
  target_link_options(
    ${host} PRIVATE -Wl,--fatal-warnings
    -sMODULARIZE -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB
    -sINCOMING_MODULE_JS_API=[] ${ARGN})
  tilereel_run_wasm_opt(${host} ${passes})
endfunction()
set(exports _tilereel_request,_tilereel_reply,_tilereel_compute)
# In the order of their names, functions that are alike lie close enough for gzip to notice.
set(for_size -Oz -Oz --zero-filled-memory --low-memory-unused --reorder-functions-by-name
             --strip-debug --strip-producers)
set(for_a_page --no-entry -sEXPORT_ES6 -sGLOBAL_BASE=1024 -sENVIRONMENT=web,worker -sFILESYSTEM=0
               --profiling-funcs
               -sINITIAL_HEAP=4MB -sEXPORTED_RUNTIME_METHODS=HEAPU8
               -sINCOMING_MODULE_JS_API=instantiateWasm)
set(bridge ${CMAKE_CURRENT_SOURCE_DIR}/codecs/bridge.js)
tilereel_add_module(page "tilereel_js;tilereel_js_page;tilereel_codecs_page_side"
                    "${for_size}" ${for_a_page} -sEXPORTED_FUNCTIONS=${exports} --js-library=${bridge})
# A second run, on the stripped file, finds another kilobyte.
tilereel_run_wasm_opt(page -Oz --zero-filled-memory --low-memory-unused)
set_target_properties(page PROPERTIES LINK_DEPENDS ${bridge})
tilereel_add_module(codecs tilereel_codecs_module "${for_size}" ${for_a_page}
                    -sEXPORTED_FUNCTIONS=_codecs_input,_codecs_run)
set(system_calls ${CMAKE_CURRENT_SOURCE_DIR}/native/node/system.js)
# A short run stays in V8's first compiler, which inlines nothing, not even std::string's size().
tilereel_add_module(node "tilereel_js;tilereel_js_node;tilereel_commands"
                    "-O1;--inlining-optimizing;-aimfs=12;-ocimfs=40"
                    -Wl,--compress-relocations,--strip-all
                    -sENVIRONMENT=node -sNODERAWFS -sINVOKE_RUN=0 -sWASM_ASYNC_COMPILATION=0
                    -sINITIAL_HEAP=64MB --js-library=${system_calls}
                    -sEXPORTED_FUNCTIONS=${exports},_main -sEXPORTED_RUNTIME_METHODS=HEAPU8,FS,callMain)
set_target_properties(node PROPERTIES SUFFIX .cjs LINK_DEPENDS ${system_calls})
file(COPY ${PROJECT_SOURCE_DIR}/LICENSE ${third_party_licenses} DESTINATION ${CMAKE_CURRENT_SOURCE_DIR})
