// The functions that the WebAssembly module exports.

#include <new>
#include <stdexcept>
#include <string>

#include "numbers.hpp"
#include "request.hpp"
#include "tilereel/json.hpp"

namespace tilereel::js {
namespace {

/// A request, and then its reply.
std::string& message() {
    static std::string text;
    return text;
}

Calls all_calls() {
    Calls calls;
    calls["release"] = [](const Request& request) -> Value {
        return held_objects().erase(request["self"].as<std::int64_t>());
    };
    add_number_calls(calls);
    add_loading_calls(calls);
    add_game_data_calls(calls);
    add_edit_calls(calls);
    add_layer_calls(calls);
    add_renderer_calls(calls);
    add_drawing_calls(calls);
    add_value_calls(calls);
    add_host_calls(calls);
    return calls;
}

Value describe(const Error& error) {
    return object_of({{"error", error.what()},
                      {"diagnostic", diagnostics_tree({error.diagnostic()}).items()[0]}});
}

Value answer(std::string text) {
    static const Calls calls = all_calls();
    try {
        const Value request = parse_json(std::move(text), "arguments");
        Value reply;
        reply.set("value", calls.at(request["call"].text())(Request(request["with"])));
        return reply;
    } catch (const Error& error) {
        return describe(error);
    } catch (const std::bad_alloc&) {
        return describe(Error("limit", {}, "there is not enough memory"));
    } catch (const std::exception& error) {
        return object_of({{"error", error.what()}});
    }
}

}  // namespace
}  // namespace tilereel::js

/// Where JavaScript is to write a request of so many bytes.
extern "C" char* tilereel_request(std::size_t bytes) {
    tilereel::js::message().resize(bytes);
    return tilereel::js::message().data();
}

/// The reply ends in a null, and lasts until the next request.
extern "C" const char* tilereel_reply() {
    using namespace tilereel;
    js::message() = to_json(js::answer(std::move(js::message())), {.indent = 0, .strict = true});
    return js::message().c_str();
}

/// Runs a function of numbers.hpp, by the address that numeric() gave.
extern "C" bool tilereel_compute(void (*function)(tilereel::js::Numbers&)) {
    return tilereel::js::Numbers::run(function);
}
