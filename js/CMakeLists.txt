# Sources that compile anywhere, so that the linter can see them.
function(tilereel_add_bindings target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} OBJECT ${sources})
  target_include_directories(${target} PRIVATE native ../apps/cli)
  target_link_libraries(${target} PUBLIC tilereel::tilereel fmt::fmt)
  tilereel_set_compile_options(${target})
endfunction()
tilereel_add_bindings(tilereel_js native)
tilereel_add_bindings(tilereel_js_page native/page)
tilereel_add_bindings(tilereel_js_node native/node)
if(NOT EMSCRIPTEN)
  return()
endif()

# The rest is built for size. What draws a frame is built for speed.
set(quick render/raster render/stretch render/list_builder mesh/quads)
list(TRANSFORM quick REPLACE .+ ../src/runtime/\\0.cpp)
set_source_files_properties(${quick} DIRECTORY ../src PROPERTIES COMPILE_OPTIONS -O2
                                                                 SKIP_UNITY_BUILD_INCLUSION ON)

# wasm/<host>.js and its .wasm, beside the sources that import them.
function(tilereel_add_module host)
  add_executable(${host} $<TARGET_OBJECTS:tilereel_js>)
  set_target_properties(${host} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/wasm)
  target_link_libraries(${host} PRIVATE tilereel_js_${host})
  target_link_options(
    ${host} PRIVATE -Wl,--compress-relocations,--strip-all,--fatal-warnings
    -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB -sINITIAL_HEAP=4MB
    -sINCOMING_MODULE_JS_API=[] ${ARGN})
endfunction()
set(exports _tilereel_request,_tilereel_reply)
tilereel_add_module(page --no-entry -sENVIRONMENT=web,worker -sFILESYSTEM=0
                    -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=HEAPU8)
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
                OUTPUT_STRIP_TRAILING_WHITESPACE)
set(features simd exception-handling bulk-memory sign-ext nontrapping-float-to-int mutable-globals
             multivalue reference-types)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(
  TARGET page POST_BUILD WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/wasm
  COMMAND ${binaryen}/bin/wasm-opt -Oz --zero-filled-memory ${features} page.wasm -o page.wasm)

tilereel_add_module(node -sENVIRONMENT=node -sNODERAWFS -sINVOKE_RUN=0
                    -sEXPORTED_FUNCTIONS=${exports},_main -sEXPORTED_RUNTIME_METHODS=HEAPU8,FS,callMain)
target_link_libraries(node PRIVATE tilereel_commands)
file(COPY ${PROJECT_SOURCE_DIR}/LICENSE ${third_party_licenses} DESTINATION ${CMAKE_CURRENT_SOURCE_DIR})
