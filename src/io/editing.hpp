#pragma once

// All of io that the editor's server may use, beyond the public API.

#include "io/clips/unrolling.hpp"
#include "io/editing/assignments.hpp"
#include "io/editing/marked_text.hpp"
#include "io/editing/page_trees.hpp"
#include "io/files/paths.hpp"
#include "io/json/fields.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
