#include "request.hpp"

/// None, so that the linker leaves the tools and the writers out of a page's download.
void tilereel::js::add_host_calls(Calls& /*calls*/) {}
