#pragma once

#include "authoring/formats/fbx/nodes.h"

namespace limber::fbx {

/// Rewrites a model that holds each node's scaling as the file gives it, so that multiplying
/// matrices gives what each node's Inheritance asks for. A node that would shear under a stretched
/// parent gets a plain node above it, which undoes the stretch; so joints are renumbered.
void resolve_scaling(const Nodes& nodes, Allowance& allowance, Model& model);

}  // namespace limber::fbx
