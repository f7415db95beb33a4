#pragma once

// All of io that the editor's server may use, beyond the public API.

#include "io/base64.hpp"
#include "io/clips/sidecar.hpp"
#include "io/editing/assignments.hpp"
#include "io/editing/collection_sheet.hpp"
#include "io/editing/drafts.hpp"
#include "io/editing/edited_documents.hpp"
#include "io/editing/frame_repair.hpp"
#include "io/editing/marked_text.hpp"
#include "io/editing/page_trees.hpp"
#include "io/files/folder_walk.hpp"
#include "io/files/output_set.hpp"
#include "io/files/paths.hpp"
#include "io/json/fields.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/anim/timeline.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
