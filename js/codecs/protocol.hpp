#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>

#include "tilereel/geometry.hpp"

// Few maps need JPEG, GIF, BMP, WebP, Aseprite or zstd, so a page has those in a module of their
// own, codecs.wasm, which it fetches on demand. module.cpp is that module, and page_side.cpp calls
// it.
namespace tilereel::js {

/// Thrown where a decoder is needed that JavaScript has not fetched yet. It is no Error, so that no
/// reader takes it for a fault of the file.
struct CodecsWanted : std::exception {};

enum class CodecJob : std::uint8_t {
    jpeg,
    gif,
    bmp,
    webp,
    aseprite,
    open_zstd,  ///< Ends the stream that was open.
    read_zstd,  ///< Its input is the most bytes to give, as a std::size_t.
};

enum class CodecOutcome : std::uint8_t { done, ended, error, bad_layer_data, no_memory };

/// Bytes in the memory of codecs.wasm. They last until its next job.
struct CodecBytes {
    const void* start = nullptr;
    std::size_t count = 0;
};

/// A SheetFrame. Frames that share an image have the same `pixels`.
struct CodecFrame {
    const void* pixels = nullptr;
    int duration_ms = 0;
};

/// A SheetTag.
struct CodecTag {
    CodecBytes name{};
    int first = 0;
    int last = 0;
    bool reverse = false;
    bool ping_pong = false;
    int repeats = 0;
};

struct CodecReply {
    CodecOutcome outcome = CodecOutcome::done;
    CodecBytes content{};  ///< The pixels, the unpacked bytes, or the message of a failure.
    CodecBytes code{};     ///< With `hint`, the rest of an Error.
    CodecBytes hint{};
    Size size{};
    bool animated = false;
    CodecBytes frames{};  ///< The CodecFrames of a timeline.
    CodecBytes tags{};    ///< Its CodecTags.
};

}  // namespace tilereel::js
