# In a unity build, each of the target's folders is one unit. With TILEREEL_FILES_PER_UNIT, it is
# cut into units of at most that many files, which take less time to compile again.
function(tilereel_group_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  set(index 0)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(TILEREEL_FILES_PER_UNIT)
      math(EXPR part "${index} / ${TILEREEL_FILES_PER_UNIT}")
      math(EXPR index "${index} + 1")
      string(APPEND group _${part})
    endif()
    # The macros of windows.h, such as `near`, must not reach the files beside this one.
    if(NOT source MATCHES "/(system|process)[.]cpp$")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# For code that is seldom where the time goes. GCC compiles it in three fifths of the time.
function(tilereel_optimize_lightly target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O1>)
endfunction()

function(tilereel_set_compile_options target)
  tilereel_group_sources(${target})

  # Parsing the standard library is most of the time of a build in small units.
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(TILEREEL_PRECOMPILE AND count GREATER 3)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map>
                                                <memory> <unordered_map> <variant> <fmt/format.h>)
  endif()

  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
  else()
    # Without contraction, the same seed and map give the same bytes on every processor.
    target_compile_options(
      ${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                        -Wno-missing-field-initializers -Wno-psabi -ffp-contract=off)
  endif()
  # Highway would compile each loop for these too. Few machines have only SSE2, or an SVE that is
  # wider than NEON. The others add no instruction that our loops use.
  if(hwy_VERSION VERSION_GREATER_EQUAL 1.2)
    set(unused HWY_SSE2|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_NEON|HWY_NEON_BF16|HWY_ALL_SVE)
    target_compile_definitions(${target} PRIVATE
                               "$<$<COMPILE_LANGUAGE:CXX>:HWY_DISABLED_TARGETS=(${unused})>")
  endif()
  # Where size_t has 32 bits, every index that is a Coord would warn. limits.hpp bounds them, and
  # the 64-bit builds still check every other narrowing.
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
  endif()
  # GCC cannot align the stack for AVX on Windows (its bug 54412), yet uses moves that need it.
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move,-mbig-obj)
    # It also trusts a register to survive the call of a template that it has compiled itself,
    # though the linker may take another file's copy, which overwrites that register.
    target_compile_options(${target} PRIVATE -fno-ipa-ra)
  endif()
  # GCC collects its garbage so early that a unit takes a tenth longer, for a fifth less memory.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=786432)
  endif()
  # GCC 12 sees faults inside the standard library's own string and variant code.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  # Clang warns of a deprecated call inside libstdc++ 12's own stable_sort. GCC still checks ours.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
endfunction()
