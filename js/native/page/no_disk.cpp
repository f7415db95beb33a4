// In place of src/io/files/is_disk.cpp. The optimizer then drops all that would touch a disk.

#include "tilereel/files.hpp"

bool tilereel::FileSource::is_disk() const noexcept { return false; }
