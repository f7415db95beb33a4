#include "arguments.hpp"
namespace tilereel::cli {
int run_edit(const Arguments&) { return 1; }
}  // namespace tilereel::cli
