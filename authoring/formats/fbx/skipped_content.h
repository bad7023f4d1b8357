#pragma once

#include "authoring/assets/model.h"
#include "authoring/formats/fbx/document.h"

namespace limber::fbx {

/// Adds the objects that no reader handles to the model's unread and ancillary content.
void count_skipped_content(const Document& document, Model& model);

}  // namespace limber::fbx
