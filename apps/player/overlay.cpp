#include "overlay.hpp"

#include <algorithm>
#include <array>

namespace tilereel::player {
namespace {

constexpr int side = 5;

struct Glyph {
    char letter;
    std::array<unsigned, side> rows;
};

/// The last stands for any letter that is missing.
constexpr auto glyphs = std::to_array<Glyph>({
    {'A', {0b01110, 0b10001, 0b11111, 0b10001, 0b10001}},
    {'B', {0b11110, 0b10001, 0b11110, 0b10001, 0b11110}},
    {'C', {0b01111, 0b10000, 0b10000, 0b10000, 0b01111}},
    {'D', {0b11110, 0b10001, 0b10001, 0b10001, 0b11110}},
    {'E', {0b11111, 0b10000, 0b11110, 0b10000, 0b11111}},
    {'F', {0b11111, 0b10000, 0b11110, 0b10000, 0b10000}},
    {'G', {0b01111, 0b10000, 0b10011, 0b10001, 0b01111}},
    {'H', {0b10001, 0b10001, 0b11111, 0b10001, 0b10001}},
    {'I', {0b01110, 0b00100, 0b00100, 0b00100, 0b01110}},
    {'J', {0b00111, 0b00010, 0b00010, 0b10010, 0b01100}},
    {'K', {0b10010, 0b10100, 0b11000, 0b10100, 0b10010}},
    {'L', {0b10000, 0b10000, 0b10000, 0b10000, 0b11111}},
    {'M', {0b10001, 0b11011, 0b10101, 0b10001, 0b10001}},
    {'N', {0b10001, 0b11001, 0b10101, 0b10011, 0b10001}},
    {'O', {0b01110, 0b10001, 0b10001, 0b10001, 0b01110}},
    {'P', {0b11110, 0b10001, 0b11110, 0b10000, 0b10000}},
    {'Q', {0b01110, 0b10001, 0b10101, 0b10010, 0b01101}},
    {'R', {0b11110, 0b10001, 0b11110, 0b10010, 0b10001}},
    {'S', {0b01111, 0b10000, 0b01110, 0b00001, 0b11110}},
    {'T', {0b11111, 0b00100, 0b00100, 0b00100, 0b00100}},
    {'U', {0b10001, 0b10001, 0b10001, 0b10001, 0b01110}},
    {'V', {0b10001, 0b10001, 0b10001, 0b01010, 0b00100}},
    {'W', {0b10001, 0b10001, 0b10101, 0b11011, 0b10001}},
    {'X', {0b10001, 0b01010, 0b00100, 0b01010, 0b10001}},
    {'Y', {0b10001, 0b01010, 0b00100, 0b00100, 0b00100}},
    {'Z', {0b11111, 0b00010, 0b00100, 0b01000, 0b11111}},
    {'0', {0b01110, 0b10011, 0b10101, 0b11001, 0b01110}},
    {'1', {0b00100, 0b01100, 0b00100, 0b00100, 0b01110}},
    {'2', {0b11110, 0b00001, 0b01110, 0b10000, 0b11111}},
    {'3', {0b11110, 0b00001, 0b00110, 0b00001, 0b11110}},
    {'4', {0b10010, 0b10010, 0b11111, 0b00010, 0b00010}},
    {'5', {0b11111, 0b10000, 0b11110, 0b00001, 0b11110}},
    {'6', {0b01110, 0b10000, 0b11110, 0b10001, 0b01110}},
    {'7', {0b11111, 0b00001, 0b00010, 0b00100, 0b00100}},
    {'8', {0b01110, 0b10001, 0b01110, 0b10001, 0b01110}},
    {'9', {0b01110, 0b10001, 0b01111, 0b00001, 0b01110}},
    {' ', {0b00000, 0b00000, 0b00000, 0b00000, 0b00000}},
    {'.', {0b00000, 0b00000, 0b00000, 0b00000, 0b00100}},
    {',', {0b00000, 0b00000, 0b00000, 0b00100, 0b01000}},
    {':', {0b00000, 0b00100, 0b00000, 0b00100, 0b00000}},
    {';', {0b00000, 0b00100, 0b00000, 0b00100, 0b01000}},
    {'-', {0b00000, 0b00000, 0b01110, 0b00000, 0b00000}},
    {'+', {0b00000, 0b00100, 0b01110, 0b00100, 0b00000}},
    {'_', {0b00000, 0b00000, 0b00000, 0b00000, 0b11111}},
    {'/', {0b00001, 0b00010, 0b00100, 0b01000, 0b10000}},
    {'[', {0b00110, 0b00100, 0b00100, 0b00100, 0b00110}},
    {']', {0b01100, 0b00100, 0b00100, 0b00100, 0b01100}},
    {'(', {0b00010, 0b00100, 0b00100, 0b00100, 0b00010}},
    {')', {0b01000, 0b00100, 0b00100, 0b00100, 0b01000}},
    {'\'', {0b00100, 0b00100, 0b00000, 0b00000, 0b00000}},
    {'%', {0b11001, 0b11010, 0b00100, 0b01011, 0b10011}},
    {'?', {0b01110, 0b10001, 0b00110, 0b00000, 0b00100}},
});

void add_letter(char letter, SDL_Point at, int scale, std::vector<SDL_Rect>& dots) {
    const int capital = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
    const Glyph& glyph = *std::find_if(glyphs.begin(), glyphs.end() - 1,
                                       [&](const Glyph& each) { return each.letter == capital; });
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if (((glyph.rows.at(y) >> (side - 1 - x)) & 1U) != 0) {
                dots.push_back({(at.x + x) * scale, (at.y + y) * scale, scale, scale});
            }
        }
    }
}

}  // namespace

void draw_panel(SDL_Renderer* sdl, const std::vector<std::string>& lines, int scale) {
    constexpr int margin = 4;
    constexpr std::size_t longest_line = 72;
    std::vector<SDL_Rect> dots;
    SDL_Point at{margin, margin};
    int width = 0;
    for (const std::string& line : lines) {
        for (std::size_t start = 0; start == 0 || start < line.size(); start += longest_line) {
            for (const char letter : line.substr(start, longest_line)) {
                add_letter(letter, at, scale, dots);
                at.x += side + 1;
            }
            width = std::max(width, at.x);
            at = {margin, at.y + side + 3};
        }
    }
    const SDL_Rect panel{0, 0, (width + margin) * scale, (at.y + 1) * scale};
    SDL_SetRenderDrawBlendMode(sdl, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(sdl, 12, 14, 20, 215);
    SDL_RenderFillRect(sdl, &panel);
    SDL_SetRenderDrawColor(sdl, 235, 238, 245, 255);
    SDL_RenderFillRects(sdl, dots.data(), static_cast<int>(dots.size()));
}

}  // namespace tilereel::player
