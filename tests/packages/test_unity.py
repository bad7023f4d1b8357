import ctypes
import json

from archives import CHECKOUT, InScratch, unpack


class Unity(InScratch):
    def test_the_package_is_whole(self) -> None:
        root = unpack("*.tgz", self.scratch)
        self.assertEqual(root.name, "package")
        manifest = json.loads((root / "package.json").read_text())
        name = f"{manifest['name']}-{manifest['version']}.tgz"
        self.assertTrue((CHECKOUT / "build/packages" / name).exists(), "its version is another")
        self.assert_has_licences(root / "Licences~", "Limber", "mingw-w64-common")

        # Unity ignores whatever in a tarball has no .meta file, and each plug-in has one waiting.
        names = {str(path.relative_to(root)) for path in root.rglob("*")}
        imported = {name for name in names if "~" not in name}
        metas = {name for name in imported if name.endswith(".meta")}
        self.assertEqual({f"{name}.meta" for name in imported - metas}, metas)
        plug_in = ctypes.CDLL(str(root / "Plugins/Linux/liblimber.so"))
        self.assertGreater(plug_in.limber_abi_version(), 0)
