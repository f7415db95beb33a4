// The functions that codecs.wasm exports.

#include <cstring>
#include <new>
#include <string>
#include <vector>

#include "io/image/decoders.hpp"
#include "io/tiled/layer_data.hpp"
#include "io/tiled/zstd_stream.hpp"
#include "protocol.hpp"

namespace tilereel::js {
namespace {

CodecBytes bytes_of(const std::string& text) { return {text.data(), text.size()}; }

/// Runs one job at a time, and holds what its reply points to.
struct Codecs {
    std::string input;
    CodecReply reply;
    DecodedImage decoded;
    std::vector<CodecFrame> frames;
    std::vector<CodecTag> tags;
    std::string packed;
    ZstdStream stream;
    std::string output;
    Diagnostic fault;

    CodecReply picture(DecodedImage (*decode)(std::string_view, const std::filesystem::path&)) {
        decoded = {};
        decoded = decode(input, {});
        const Size size = decoded.image.size();
        const auto count = static_cast<std::size_t>(size.width * size.height) * sizeof(Color);
        frames.clear();
        tags.clear();
        if (decoded.timeline) {
            for (const auto& [image, duration_ms] : decoded.timeline->frames) {
                frames.push_back({image->row(0), duration_ms});
            }
            for (const auto& [name, first, last, reverse, turns, repeats] :
                 decoded.timeline->tags) {
                tags.push_back({bytes_of(name), first, last, reverse, turns, repeats});
            }
        }
        return {.content = {decoded.image.row(0), count},
                .size = size,
                .animated = decoded.animated,
                .frames = {frames.data(), frames.size() * sizeof(CodecFrame)},
                .tags = {tags.data(), tags.size() * sizeof(CodecTag)}};
    }

    CodecReply unpack() {
        std::size_t room = 0;
        std::memcpy(&room, input.data(), sizeof room);
        output.resize(room);
        const std::optional<std::size_t> count = stream(output);
        return {count ? CodecOutcome::done : CodecOutcome::ended,
                {output.data(), count.value_or(0)}};
    }

    CodecReply run(CodecJob job) try {
        switch (job) {
            case CodecJob::jpeg: return picture(decode_jpeg);
            case CodecJob::gif: return picture(decode_gif);
            case CodecJob::bmp: return picture(decode_bmp);
            case CodecJob::webp: return picture(decode_webp);
            case CodecJob::aseprite: return picture(decode_aseprite);
            case CodecJob::read_zstd: return unpack();
            case CodecJob::open_zstd: break;
        }
        packed.swap(input);
        stream = open_zstd(packed);
        return {};
    } catch (const Error& error) {
        fault = error.diagnostic();
        return {CodecOutcome::error, bytes_of(fault.message), bytes_of(fault.code),
                bytes_of(fault.hint)};
    } catch (const BadLayerData& error) {
        output = error.what();
        return {CodecOutcome::bad_layer_data, bytes_of(output)};
    } catch (const std::bad_alloc&) {
        return {CodecOutcome::no_memory};
    }
};

Codecs& codecs() {
    static Codecs only;
    return only;
}

}  // namespace

/// Where JavaScript is to write the next job's input.
extern "C" char* codecs_input(std::size_t bytes) {
    codecs().input.resize(bytes);
    return codecs().input.data();
}

extern "C" const CodecReply* codecs_run(CodecJob job) {
    return &(codecs().reply = codecs().run(job));
}

}  // namespace tilereel::js
