// Takes the place of draco.cpp in a build that lacks the library.

#include "authoring/formats/gltf/source.h"

namespace limber::gltf {

void expand_draco(const Structure::Primitive& /*primitive*/, GltfSource& /*source*/) {
  throw Error("this build of Limber reads no Draco meshes; export it without compression");
}

}  // namespace limber::gltf
