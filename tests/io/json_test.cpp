#include "tilereel/json.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <limits>

#include "io/clips/sidecar.hpp"
#include "io/json/utf8.hpp"
#include "runtime/model/number_text.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

std::string json_line(const Value& value) { return to_json(value, {.indent = 0}); }

/// "code line:column message; hint"
std::string json_fault(const std::string& text) {
    try {
        return "accepted " + json_line(parse_json(text));
    } catch (const Error& error) {
        const Diagnostic& fault = error.diagnostic();
        return fmt::format("{} {}:{} {}; {}", fault.code, fault.where.line, fault.where.column,
                           fault.message, fault.hint);
    }
}

TEST(Json, NumbersKeepTheirText) {
    const std::string list =
        "[0,-0,-7,999999999,4294967296,-9223372036854775808,12345678901234567890,"
        "-99999999999999999999,1.0,1.50,-0.0,1e3,1E+3,0e999,1e999,-1e999,1e-999,"
        "1e99999999999999999999,0.1000000000000000055,NaN,Infinity,-Infinity," +
        std::string(400, '7') + "]";
    const Value numbers = parse_json(list);
    EXPECT_EQ(json_line(numbers), list);
    for (const Value& number : numbers.items()) {
        const std::string text = number.number_text();
        EXPECT_EQ(json_line(parse_json(text)), text);
        EXPECT_EQ(json_line(parse_json("{\"a\" : " + text + "\n}")), "{\"a\":" + text + "}");
    }
}

TEST(Json, ANumberBeyondADoubleChangesNothingAroundIt) {
    const std::string text =
        R"({"a\n":"\"","12345":[1.250,100000,2e308,"1e999 \\",-1e999,"\\\"54321",NaN]})";
    EXPECT_EQ(json_line(parse_json(text)), text);
    EXPECT_TRUE(json_fault("[\"\\n\", 1e999,\n 1e999px]").starts_with("syntax 2:2 "));

    std::string many = "[1e999";
    for (int count = 0; count < 50'000; ++count) {
        many += ",1e999";
    }
    EXPECT_EQ(parse_json(many + "]").items().size(), 50'001U);
}

TEST(Json, NumbersBeyondTheirTypeReadAsTheNearest) {
    using Limits = std::numeric_limits<std::int64_t>;
    EXPECT_EQ(*parse_json("12345678901234567890").get<std::int64_t>(), Limits::max());
    EXPECT_EQ(*parse_json("-12345678901234567890").get<std::int64_t>(), Limits::min());
    EXPECT_EQ(*parse_json("-0").get<std::int64_t>(), 0);
    EXPECT_TRUE(std::isnan(*parse_json("NaN").get<double>()));
    const std::string zeros(400, '0');
    for (const auto& [text, real] : std::vector<std::pair<std::string, double>>{
             {"1e3", 1000},
             {"1e999", endless},
             {"-Infinity", -endless},
             {"1" + zeros, endless},
             {"1" + zeros + "e-10", endless},
             {"0." + zeros + "1e10", 0},
             {"1e-99999999999999999999", 0},
             {"4.9406564584124654e-324", 0x1p-1074},
             {"1.7976931348623151e308", 1.7976931348623151e308},
             {"9007199254740993.0000000000000000001", 9007199254740994.0}}) {
        EXPECT_EQ(*parse_json(text).get<double>(), real) << text;
    }
}

TEST(Json, RandomDoublesReadBackExactly) {
    for_seeds(200, [](Random& random) {
        const double real = std::bit_cast<double>(random.next() & ~(std::uint64_t{1} << 52U));
        EXPECT_EQ(parse_json(fmt::format("{:.25e}", real)).number(), real);
        EXPECT_EQ(parse_json(json_line(real)).number(), real);
    });
}

TEST(Json, AChangedNumberLosesItsText) {
    Value real = parse_json("1.50");
    const Value copy = real;
    double* place = real.get<double>();
    EXPECT_EQ(real.number_text(), "1.50");
    *place = 2;
    EXPECT_EQ(real.number_text(), "2.0");
    EXPECT_EQ(copy.number_text(), "1.50");

    Value integer = parse_json("12345678901234567890");
    *integer.get<std::int64_t>() = 5;
    EXPECT_EQ(integer.number_text(), "5");
    EXPECT_EQ(integer, Value(5));
}

TEST(Json, OnlyANumberMakesANumber) {
    for (const char* text : {"", "-", "+1", "01", "1.", ".5", "1e", " 1", "1 ", "nan", "-NaN"}) {
        EXPECT_FALSE(Value::from_number_text(text)) << text;
    }
    EXPECT_EQ(Value("1").number_text(), "");
}

TEST(Json, EqualityIsByValueAndCellsAreKeptByText) {
    EXPECT_EQ(parse_json("[NaN, 1.50, -0, Infinity]"),
              Value(Value::Array{std::nan(""), 1.5, 0, endless}));
    EXPECT_NE(parse_json("1.0"), Value(1));
    EXPECT_NE(parse_json("9223372036854775808"), parse_json("9223372036854775807"));
    EXPECT_NE(parse_json("12345678901234567890"), parse_json("12345678901234567891"));
    EXPECT_NE(parse_json(std::string(400, '1')), parse_json(std::string(400, '2')));

    CellGrid grid;
    for (const char* text :
         {"NaN", "NaN", "1.5", "1.50", "12345678901234567890", "12345678901234567891"}) {
        grid.set({}, Cell{.properties = {{"n", parse_json(text)}}});
        EXPECT_EQ(grid.at({})->properties[0].value.number_text(), text);
    }
    EXPECT_EQ(grid.palette().size(), 5U);
}

TEST(Json, NaNIsWrittenOnlyWhereItWasRead) {
    EXPECT_EQ(json_line(Value::Array{std::nan(""), endless, -endless}), "[null,1e999,-1e999]");
    EXPECT_EQ(to_json(parse_json("[NaN,Infinity,-Infinity,1.50]"), {.indent = 0, .strict = true}),
              "[null,1e999,-1e999,1.50]");
}

TEST(Json, ASidecarKeepsTheTextOfWhatIsNotChanged) {
    TileAnimFile file = parse_tile_anim_file(R"({"clips": {"a": {"frames": [
        {"sheet": "s", "variant": 1.0, "duration_ms": 100},
        {"sheet": "s", "variant": 2, "duration_ms": 100.0},
        {"sheet": "s", "variant": 3, "duration_ms": 1e2}]}}})");
    file.clips.at(0).frames.at(2).duration_ms = 12.5;
    EXPECT_EQ(json_line(sidecar_tree(file)["clips"]["a"]["frames"]),
              R"([{"sheet":"s","variant":1.0,"duration_ms":100},)"
              R"({"sheet":"s","variant":2,"duration_ms":100.0},)"
              R"({"sheet":"s","variant":3,"duration_ms":12.5}])");
}

TEST(Json, AClipMapKeepsTheTextOfItsNumbers) {
    const TemporaryFolder folder;
    const char* text = R"({"meta": {"tile_size": "4;4", "render_scale": 2},
        "resources": [{"path": "a.png", "animation": {"frame_count": 2.0, "frame_duration_ms": 100}}],
        "data": {"layers": [{"name": "l", "type": "tile", "opacity": 1,
            "z_index": 12345678901234567890, "unknown": [NaN, 1e3], "tiles": {
            "0;0": {"pos": "0;0", "ttype": 0, "variant": 0, "properties": {"n": 1.5}},
            "1;0": {"pos": "1;0", "ttype": 0, "variant": 0, "properties": {"n": 1.50}}}}]}})";
    const Map map =
        parse_map(text, folder.path / "m.json", {.missing_images = MissingImages::warn});
    save_map(map, folder.path / "saved.json");
    const std::string saved = json_line(parse_json(FileSource().read(folder.path / "saved.json")));
    for (const char* part :
         {R"("render_scale":2})", R"("frame_count":2.0,"frame_duration_ms":100,)",
          R"("opacity":1,"z_index":12345678901234567890,)", R"("unknown":[NaN,1e3])",
          R"({"n":1.5})", R"({"n":1.50})"}) {
        EXPECT_NE(saved.find(part), std::string::npos) << part << " is not in " << saved;
    }
}

TEST(Json, WholeNumbersHaveNoFraction) {
    EXPECT_EQ(whole_number(parse_json("1.0")), 1);
    EXPECT_EQ(whole_number(parse_json("-1e2")), -100);
    for (const char* text : {"1.5", "NaN", "Infinity", "1e19", "true", "\"1\""}) {
        EXPECT_EQ(whole_number(parse_json(text)), std::nullopt) << text;
    }
}

TEST(Json, KeysKeepTheirOrderAndStringsAreDecoded) {
    const Value tree = parse_json(
        "\xEF\xBB\xBF"
        R"({"b": 1, "\u0061": "\ud83d\ude00\n\u0000\/", "b": [{}, []]})");
    EXPECT_EQ(json_line(tree), "{\"b\":1,\"a\":\"\xF0\x9F\x98\x80\\n\\u0000/\",\"b\":[{},[]]}");
}

TEST(Json, AFaultHasAPlaceAndACause) {
    using namespace std::string_literals;
    const std::vector<std::array<std::string, 3>> faults{
        {" \n", "syntax 1:1 ", "empty"},
        {"[1,\n 2.", "syntax 2:4 ", "cut off"},
        {"[1, /* a */ 2]", "syntax 1:5 ", "comments"},
        {"{\"a\": 1e999,\n}", "syntax 1:12 ", "trailing comma"},
        {"{'a': 1}", "syntax 1:2 ", "take double quotes"},
        {"[NaN, 1 2.50]", "syntax 1:9 ", "a ',' or a ']'"},
        {"{\"a\" 1}", "syntax 1:6 ", "a ':'"},
        {"[\"a,\"}", "syntax 1:6 ", "a ',' or a ']'"},
        {"[True]", "syntax 1:2 ", "a value"},
        {"[None]", "syntax 1:2 ", "'None' is not a number"},
        {"[Inf]", "syntax 1:2 ", "'Inf' is not a number"},
        {"[-NaN]", "syntax 1:2 ", "'-NaN' is not a number"},
        {"[007]", "syntax 1:2 ", "'007' is not a number"},
        {"[1.5, 12px]", "syntax 1:7 ", "'12px' is not a number"},
        {"12px", "syntax 1:1 ", "'12px' is not a number"},
        {"{} 1.5", "syntax 1:4 ", "after the content"},
        {"{}\0"s, "syntax 1:3 ", "NUL"},
        {"[\"a\0\"]"s, "syntax 1:4 ", "NUL"},
        {"[\"a\nb\"]", "syntax 1:4 ", "must be escaped"},
        {R"(["\n\n", "\n\q"])", "syntax 1:13 ", "no escape"},
        {R"(["\u12g4"])", "syntax 1:3 ", "hexadecimal"},
        {R"(["\ud800 "])", "syntax 1:3 ", "surrogate"},
        {R"(["\n\udc00\n"])", "syntax 1:5 ", "surrogate"},
        {R"(["\ud83d\ude00\uDC00 and more"])", "syntax 1:15 ", "surrogate"},
        {R"(["\\udc00" 1])", "syntax 1:12 ", "a ',' or a ']'"},
        {"[1, 2.x]", "syntax 1:5 ", "'2.x' is not a number"},
        {"{Name: 1}", "syntax 1:2 ", "needs double quotes"},
        {"[\"\\n\",\n\"caf\xE9\"]", "encoding 2:5 ", "UTF-8"},
        {"[\"\xE9\",]", "encoding 1:3 ", "UTF-8"},
        {"[,\"\xE9\"]", "syntax 1:2 ", "a value"},
        {"{\0}\0"s, "encoding 1:1 ", "UTF-16"}};
    for (const auto& [text, place, cause] : faults) {
        const std::string fault = json_fault(text);
        EXPECT_TRUE(fault.starts_with(place) && fault.find(cause) != std::string::npos)
            << text << " gave " << fault;
    }
}

TEST(Json, EveryTruncationEndsTooSoon) {
    const std::string whole =
        R"({"a\n\ud83d\ude00": [true, null, -1.5e+10, NaN, -Infinity, 12345678901234567890]})";
    for (std::size_t size = 1; size < whole.size(); ++size) {
        const std::string fault = json_fault(whole.substr(0, size));
        EXPECT_TRUE(fault.starts_with(fmt::format("syntax 1:{} the JSON ends too soon", size + 1)))
            << size << " gave " << fault;
    }
}

TEST(Json, NestingEndsAtTheLimit) {
    const auto nested = [](std::size_t depth) {
        return std::string(depth, '[') + "1" + std::string(depth, ']');
    };
    EXPECT_EQ(json_line(parse_json(nested(256))), nested(256));
    EXPECT_TRUE(json_fault(nested(257)).starts_with("limit"));
    EXPECT_TRUE(json_fault(nested(1'000'000)).starts_with("limit"));
}

TEST(Json, BadUtf8IsFoundAtAnyOffset) {
    for (std::size_t offset = 0; offset < 10; ++offset) {
        const std::string start(offset, 'a');
        EXPECT_EQ(find_bad_utf8(start + "\xC3\xA9\xE2\x82\xAC\xF4\x8F\xBF\xBF"), std::nullopt);
        for (const char* bad : {"\x80", "\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xE2\x82",
                                "\xF4\x90\x80\x80", "\xFF"}) {
            EXPECT_EQ(find_bad_utf8(start + bad), offset);
            EXPECT_EQ(find_bad_utf8(start + bad + "and more text"), offset);
        }
    }
}

}  // namespace
}  // namespace tilereel::test
