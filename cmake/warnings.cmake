# The presets turn these into errors, with CMAKE_COMPILE_WARNING_AS_ERROR.
function(tilereel_set_warnings target)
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
endfunction()
