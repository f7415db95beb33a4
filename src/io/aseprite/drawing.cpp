#include "io/aseprite/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "io/image/decoders.hpp"
#include "io/little_endian.hpp"
#include "runtime/anim/sheet_sequences.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/text.hpp"

namespace tilereel::aseprite {
namespace {

std::uint32_t number_in(std::string_view field) noexcept {
    return little_endian(field.data(), static_cast<int>(field.size()));
}

/// Reads the fields of a part of the file in order, and refuses to read past the part's end.
class FieldReader {
public:
    FieldReader(std::string_view part, std::string_view whole, const std::filesystem::path& file)
        : unread_(part), start_(part.data() - whole.data()), whole_(whole), file_(&file) {}

    [[noreturn]] void refuse(const std::string& cause) const {
        refuse_image(*file_, fmt::format("at byte {}, {}", start_, cause));
    }
    std::string_view take(std::size_t count) {
        if (count > unread_.size()) {
            refuse("a part of the Aseprite file is shorter than its content");
        }
        const std::string_view taken = unread_.substr(0, count);
        unread_.remove_prefix(count);
        return taken;
    }
    std::string_view rest() { return take(unread_.size()); }
    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }
    int word() { return static_cast<int>(number_in(take(2))); }
    int signed_word() { return static_cast<std::int16_t>(word()); }
    std::uint32_t dword() { return number_in(take(4)); }
    Size size() { return {word(), word()}; }
    std::string text() { return std::string(take(word())); }
    /// The next frame or chunk, after the field that gives its length.
    FieldReader part() {
        FieldReader inner(unread_, whole_, *file_);
        const std::uint32_t length = inner.dword();
        if (length < 4 || length > unread_.size()) {
            inner.refuse(
                fmt::format("a part of the Aseprite file declares {} bytes, but {} are left",
                            length, unread_.size()));
        }
        inner.unread_ = take(length).substr(4);
        return inner;
    }

private:
    std::string_view unread_;
    std::ptrdiff_t start_;
    std::string_view whole_;
    const std::filesystem::path* file_;
};

class DrawingParser {
public:
    DrawingParser(std::string_view bytes, const std::filesystem::path& file)
        : bytes_(bytes), file_(file) {}

    Drawing run() {
        FieldReader file(bytes_, bytes_, file_);
        if (bytes_.size() < header_bytes || number_in(bytes_.substr(0, 4)) > bytes_.size()) {
            refuse_image(file_, "the file is cut off");
        }
        read_header({file.take(header_bytes), bytes_, file_});
        while (std::ssize(drawing_.frames) < frame_count_) {
            read_frame(file.part());
        }
        return std::move(drawing_);
    }

private:
    void read_header(FieldReader header) {
        header.take(6);
        frame_count_ = header.word();
        drawing_.size = header.size();
        const int depth = header.word();
        const std::uint32_t flags = header.dword();
        usual_duration_ = std::max(1, header.word());
        header.take(8);
        drawing_.clear_index = header.byte();
        if (frame_count_ == 0 || drawing_.size.empty()) {
            header.refuse("the Aseprite file declares no frames, or no pixels");
        }
        if (depth != 8 && depth != 16 && depth != 32) {
            header.refuse(fmt::format("Aseprite has no colour depth of {} bits", depth));
        }
        limits::check_pixels(drawing_.size, {file_});
        drawing_.bytes_per_pixel = depth / 8;
        has_layer_opacity_ = (flags & 1U) != 0;
        drawing_.isolates_groups = (flags & 2U) != 0;
    }

    void read_frame(FieldReader frame) {
        if (frame.word() != frame_magic) {
            frame.refuse("no frame starts where one should");
        }
        const std::uint32_t old_count = frame.word();
        const int duration = frame.word();
        frame.take(2);
        const std::uint32_t count = frame.dword();
        drawing_.frames.push_back({duration > 0 ? duration : usual_duration_});
        for (std::uint32_t left = count > 0 ? count : old_count; left > 0; --left) {
            read_chunk(frame.part());
        }
        if (!frame_palette_ || (drawing_.bytes_per_pixel == 1 && *frame_palette_ != palette_)) {
            frame_palette_ = std::make_shared<const Palette>(palette_);
        }
        drawing_.frames.back().palette = frame_palette_;
    }

    /// Chunks that do not change the picture, such as slices and user data, are passed over.
    void read_chunk(FieldReader chunk) {
        switch (std::bit_cast<ChunkType>(static_cast<std::uint16_t>(chunk.word()))) {
            case ChunkType::old_palette: return read_old_palette(chunk, false);
            case ChunkType::old_palette_of_6_bits: return read_old_palette(chunk, true);
            case ChunkType::palette: return read_palette(chunk);
            case ChunkType::layer: return read_layer(chunk);
            case ChunkType::cel: return read_cel(chunk);
            case ChunkType::tags: return read_tags(chunk);
            case ChunkType::tileset: return read_tileset(chunk);
        }
    }

    /// A file may have both kinds of palette, and only the new kind has alpha.
    void read_old_palette(FieldReader& chunk, bool has_6_bits) {
        const auto level = [&] {
            const unsigned stored = chunk.byte();
            return static_cast<std::uint8_t>(has_6_bits ? stored << 2U | stored >> 4U : stored);
        };
        std::size_t index = 0;
        for (int packets = has_new_palette_ ? 0 : chunk.word(); packets > 0; --packets) {
            index += chunk.byte();
            const int count = chunk.byte();
            for (int left = count > 0 ? count : 256; left > 0; --left) {
                set_color(index++, {level(), level(), level(), 255});
            }
        }
    }

    void read_palette(FieldReader& chunk) {
        has_new_palette_ = true;
        chunk.take(4);
        const std::uint32_t first = chunk.dword();
        const std::uint32_t last = chunk.dword();
        chunk.take(8);
        for (std::uint64_t index = first; index <= last; ++index) {
            const bool has_name = (chunk.word() & 1) != 0;
            set_color(index, {chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()});
            chunk.take(has_name ? chunk.word() : 0);
        }
    }

    void set_color(std::uint64_t index, Color color) {
        if (index < palette_.size()) {
            palette_[static_cast<std::size_t>(index)] = color;
        }
    }

    void read_layer(FieldReader& chunk) {
        const int flags = chunk.word();
        const int type = chunk.word();
        const auto depth = static_cast<std::size_t>(chunk.word());
        chunk.take(4);
        const int blend = chunk.word();
        const std::uint8_t opacity = chunk.byte();
        chunk.take(3);
        if (depth >= limits::nesting) {
            limits::refuse_nesting({file_});
        }
        open_groups_.resize(std::min(depth, open_groups_.size()));
        const int parent = open_groups_.empty() ? -1 : open_groups_.back();
        DrawingLayer layer{.name = chunk.text(),
                           .is_shown = (flags & 1) != 0 && (flags & 64) == 0 &&
                                       (parent < 0 || drawing_.layers[parent].is_shown),
                           .is_background = (flags & 8) != 0,
                           .is_group = type == 1,
                           .is_tilemap = type == 2,
                           .parent = parent,
                           .tileset = type == 2 ? chunk.dword() : 0};
        if (layer.is_shown && (type > 2 || blend > static_cast<int>(Blend::divide))) {
            chunk.refuse(fmt::format("layer {} has a type or a blend mode that is not known",
                                     quote(layer.name)));
        }
        if (layer.is_shown && !layer.is_background) {
            layer.blend = static_cast<Blend>(blend);
            layer.opacity = has_layer_opacity_ ? opacity : 255;
        }
        if (layer.is_group) {
            open_groups_.push_back(static_cast<int>(drawing_.layers.size()));
        }
        drawing_.layers.push_back(std::move(layer));
    }

    void read_cel(FieldReader& chunk) {
        Cel cel{.layer = chunk.word(),
                .position = {chunk.signed_word(), chunk.signed_word()},
                .opacity = chunk.byte()};
        const int type = chunk.word();
        cel.z_index = chunk.signed_word();
        chunk.take(5);
        if (cel.layer >= std::ssize(drawing_.layers) || drawing_.layers[cel.layer].is_group) {
            chunk.refuse("a cel belongs to no layer");
        }
        const DrawingLayer& layer = drawing_.layers[cel.layer];
        if (!layer.is_shown) {
            return;
        }
        if (type == static_cast<int>(CelType::linked)) {
            const auto source = grids_by_frame_and_layer_.find({chunk.word(), cel.layer});
            if (source == grids_by_frame_and_layer_.end()) {
                chunk.refuse("a cel is linked to one that does not exist");
            }
            cel.grid = source->second;
        } else {
            cel.grid = add_grid(chunk, read_cel_grid(chunk, type, layer));
        }
        const int frame = static_cast<int>(drawing_.frames.size()) - 1;
        if (!grids_by_frame_and_layer_.try_emplace({frame, cel.layer}, cel.grid).second) {
            chunk.refuse(fmt::format("layer {} has two cels in one frame", quote(layer.name)));
        }
        drawing_.frames.back().cels.push_back(cel);
    }

    StoredGrid read_cel_grid(FieldReader& chunk, int type, const DrawingLayer& layer) const {
        constexpr int tilemap = static_cast<int>(CelType::tilemap);
        if (type > tilemap || (type == tilemap) != layer.is_tilemap) {
            chunk.refuse(fmt::format("layer {} has a cel of the wrong type", quote(layer.name)));
        }
        StoredGrid grid{.size = chunk.size(),
                        .bytes_each = drawing_.bytes_per_pixel,
                        .is_compressed = type != static_cast<int>(CelType::raw)};
        if (layer.is_tilemap) {
            const int bits = chunk.word();
            if (bits != 8 && bits != 16 && bits != 32) {
                chunk.refuse(fmt::format("a tile's number cannot have {} bits", bits));
            }
            grid.bytes_each = bits / 8;
            grid.masks = {chunk.dword(), chunk.dword(), chunk.dword(), chunk.dword()};
            chunk.take(10);
        }
        grid.data = chunk.rest();
        return grid;
    }

    std::size_t add_grid(const FieldReader& chunk, const StoredGrid& grid) {
        constexpr std::int64_t best_deflate_ratio = 1032;
        limits::check_pixels(grid.size, {file_});
        if (grid.bytes() > static_cast<std::int64_t>(grid.data.size()) *
                               (grid.is_compressed ? best_deflate_ratio : 1)) {
            chunk.refuse(fmt::format("a picture of {}x{} is declared, more than {} bytes can hold",
                                     grid.size.width, grid.size.height, grid.data.size()));
        }
        drawing_.grids.push_back(grid);
        return drawing_.grids.size() - 1;
    }

    void read_tileset(FieldReader& chunk) {
        const std::uint32_t id = chunk.dword();
        const std::uint32_t flags = chunk.dword();
        const Coord count = chunk.dword();
        const Size tile = chunk.size();
        chunk.take(16);
        chunk.take(chunk.word());
        chunk.take((flags & 1U) != 0 ? 8 : 0);  // Where another file has these tiles too.
        if (tile.empty()) {
            chunk.refuse("a tileset's tiles have no pixels");
        }
        if ((flags & 2U) != 0) {
            const StoredGrid tiles{{tile.width, tile.height * count},
                                   drawing_.bytes_per_pixel,
                                   chunk.take(chunk.dword()),
                                   true};
            drawing_.tilesets[id] = {tile, add_grid(chunk, tiles), (flags & 4U) != 0};
        }
    }

    void read_tags(FieldReader& chunk) {
        const int count = chunk.word();
        chunk.take(8);
        for (int index = 0; index < count; ++index) {
            SheetTag tag{.first = chunk.word(), .last = std::min(chunk.word(), frame_count_ - 1)};
            const unsigned direction = chunk.byte();
            tag.reverse = direction == 1 || direction == 3;
            tag.ping_pong = direction == 2 || direction == 3;
            tag.repeats = chunk.word();
            chunk.take(10);
            tag.name = chunk.text();
            if (tag.first > tag.last) {
                continue;  // Deleting frames can leave a tag with none.
            }
            tag_frames_ += played_frames(tag);
            if (played_frames(tag) > limits::clip_frames || tag_frames_ > limits::tag_frames) {
                throw Error("limit", {file_},
                            fmt::format("tag {} is over the limit of {} frames in one tag, or of "
                                        "{} in all of them",
                                        quote(tag.name), limits::clip_frames, limits::tag_frames));
            }
            drawing_.tags.push_back(std::move(tag));
        }
    }

    std::string_view bytes_;
    const std::filesystem::path& file_;
    Drawing drawing_;
    int frame_count_ = 0;
    int usual_duration_ = 1;
    bool has_layer_opacity_ = false;
    bool has_new_palette_ = false;
    Palette palette_{};
    std::shared_ptr<const Palette> frame_palette_;  // Frames share it until the palette changes.
    std::vector<int> open_groups_;
    std::map<std::pair<int, int>, std::size_t> grids_by_frame_and_layer_;
    std::int64_t tag_frames_ = 0;
};

}  // namespace

Drawing parse_drawing(std::string_view bytes, const std::filesystem::path& file) {
    return DrawingParser(bytes, file).run();
}

}  // namespace tilereel::aseprite
