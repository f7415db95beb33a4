#include "runtime/model/text.hpp"
#include "tilereel/json.hpp"

namespace tilereel {

Value diagnostics_tree(const Diagnostics& diagnostics) {
    Value::Array list;
    for (const Diagnostic& each : diagnostics) {
        Value& item = list.emplace_back(
            Value::Object{{"severity", each.severity == Severity::error ? "error" : "warning"},
                          {"code", each.code},
                          {"file", to_utf8(each.where.file)},
                          {"message", each.message}});
        for (const auto& [key, value] : Value::Object{{"pointer", each.where.pointer},
                                                      {"line", each.where.line},
                                                      {"column", each.where.column},
                                                      {"hint", each.hint}}) {
            if (value.truthy()) {
                item.set(key, value);
            }
        }
    }
    return list;
}

}  // namespace tilereel
