// Replaces meshopt.cpp in a build that lacks the library.

#include "authoring/formats/gltf/source.h"

namespace limber::gltf {

Bytes decode_meshopt(Item /*extension*/, const GltfSource& /*source*/) {
  throw Error("this build of Limber reads no meshopt data; export it without compression");
}

}  // namespace limber::gltf
