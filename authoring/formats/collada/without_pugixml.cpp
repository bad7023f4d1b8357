// Takes the place of the whole reader in a build that lacks the library.

#include "authoring/formats/collada/collada.h"

namespace limber {

Model read_collada(const Path& path, Warnings& /*warnings*/) {
  throw Error(
      "{}: this build of Limber reads no COLLADA; export it as glTF, or run `limber convert` on "
      "Linux",
      to_text(path));
}

}  // namespace limber
