if(TILEREEL_FUZZERS)
  add_library(fuzz-readers OBJECT fuzz/readers.cpp)
  target_include_directories(fuzz-readers PUBLIC .)
  target_link_libraries(fuzz-readers PUBLIC tilereel_internal)
  foreach(reader map sidecar state config image aseprite)
    add_executable(fuzz-${reader} fuzz/target.cpp)
    target_compile_definitions(fuzz-${reader} PRIVATE TILEREEL_READER="${reader}"
                               TILEREEL_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds")
    target_link_libraries(fuzz-${reader} PRIVATE fuzz-readers -fsanitize=fuzzer)
  endforeach()
endif()
if(NOT TILEREEL_TESTS)
  return()
endif()

find_package(GTest CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp runtime/*.cpp io/*.cpp tools/*.cpp sdl/*.cpp)
add_executable(tilereel-tests ${sources} fuzz/readers.cpp)
target_include_directories(tilereel-tests PRIVATE .)
target_compile_definitions(tilereel-tests PRIVATE TILEREEL_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(tilereel-tests PRIVATE tilereel_internal tilereel::sdl hwy::hwy ZLIB::ZLIB
                                             GTest::gtest_main)
tilereel_set_compile_options(tilereel-tests)
if(TILEREEL_PRECOMPILE)
  target_precompile_headers(tilereel-tests PRIVATE <gtest/gtest.h>)
endif()
# The tests spend their time in the library, so they are built for the compiler's speed: as one unit.
if(MINGW) # Its linker takes minutes over a unit in which no function was inlined.
  target_compile_options(tilereel-tests PRIVATE -Og)
elseif(NOT MSVC)
  target_compile_options(tilereel-tests PRIVATE -O0)
endif()
if(NOT TILEREEL_FILES_PER_UNIT)
  set_target_properties(tilereel-tests PROPERTIES UNITY_BUILD ON)
  set_source_files_properties(${sources} fuzz/readers.cpp PROPERTIES UNITY_GROUP tests)
endif()
set_source_files_properties(support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Compiled here only so that the compiler and the linter see it; scripts/fuzz runs it.
add_library(fuzz-target OBJECT fuzz/target.cpp)
target_include_directories(fuzz-target PRIVATE .)
target_compile_features(fuzz-target PRIVATE cxx_std_20)
target_compile_definitions(fuzz-target PRIVATE TILEREEL_READER="" TILEREEL_SEEDS="")

# Without a unity build, this also shows that each public header compiles by itself.
if(NOT CMAKE_UNITY_BUILD)
  add_library(single-headers OBJECT)
  target_link_libraries(single-headers PRIVATE tilereel::runtime)
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
       ${PROJECT_SOURCE_DIR}/include/tilereel/*.hpp)
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
    target_sources(single-headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
  endforeach()
endif()

# CTest has each GoogleTest, labelled "library", and each file of pytest's, labelled "pytest".
include(GoogleTest)
gtest_discover_tests(tilereel-tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS library)
if(TILEREEL_PYTHON AND TILEREEL_APPS)
  file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
  list(FILTER suites EXCLUDE REGEX ^platforms/)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  foreach(suite IN LISTS suites)
    add_test(NAME ${suite} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND Python::Interpreter -m pytest -q tests/${suite} -o
                     "pythonpath=tests '${PROJECT_BINARY_DIR}/python'")
    set_tests_properties(${suite} PROPERTIES LABELS pytest ENVIRONMENT
                                             TILEREEL_BIN=$<TARGET_FILE_DIR:tilereel_cli>)
  endforeach()
endif()
