// libpng corrects gamma only when it is asked to, and src/io/image/png_decoder.cpp never asks. The
// linker puts these in place of that code, whose tables for pow() would be 2% of a page's download.

#include <cstdlib>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
extern "C" {
void __wrap_png_build_gamma_table(void* /*png*/, int /*bit_depth*/) { std::abort(); }
unsigned short __wrap_png_gamma_correct(void* /*png*/, unsigned /*value*/, int /*gamma*/) {
    std::abort();
}
unsigned char __wrap_png_gamma_8bit_correct(unsigned /*value*/, int /*gamma*/) { std::abort(); }
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
