# The develop preset turns warnings into errors, with CMAKE_COMPILE_WARNING_AS_ERROR.
# In a unity build, each folder is one unit.
function(tilereel_set_compile_options target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()

  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8)
  else()
    # Without contraction, the same seed and map give the same bytes on every processor.
    target_compile_options(
      ${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                        -Wno-missing-field-initializers -ffp-contract=off)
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
