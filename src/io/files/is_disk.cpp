// A web page links its own in place of this, so it needs a file to itself: see js/native/page.

#include "tilereel/files.hpp"

bool tilereel::FileSource::is_disk() const noexcept { return functions_ == nullptr; }
