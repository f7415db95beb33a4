#pragma once

// The parts of the library that the editor's server may use, beyond the public API.

#include "editing/clip_uses.hpp"
#include "editing/collection_sheet.hpp"
#include "editing/drafts.hpp"
#include "editing/edited_documents.hpp"
#include "editing/frame_repair.hpp"
#include "editing/marked_text.hpp"
#include "editing/page_trees.hpp"
#include "editing/state_questions.hpp"
#include "io/base64.hpp"
#include "io/clips/sidecar.hpp"
#include "io/files/folder_walk.hpp"
#include "io/files/output_set.hpp"
#include "io/files/paths.hpp"
#include "io/json/fields.hpp"
#include "jobs/state_export.hpp"
#include "mapgen/state/state_file.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/anim/timeline.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
