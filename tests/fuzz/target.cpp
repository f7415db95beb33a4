#include <cstdint>

#include "fuzz/readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    tilereel::fuzz::read_and_draw(TILEREEL_READER, {reinterpret_cast<const char*>(bytes), size},
                                  TILEREEL_SEEDS);
    return 0;
}
