import platform
import re
import shlex
from pathlib import Path

from archives import CHECKOUT, MOTION, SPREAD, WALKED, InScratch, unpack

SYSTEM = r"lib(c|m|gcc_s|stdc\+\+)\.so|ld-linux"


class Linux(InScratch):
    root: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.root = unpack(f"limber-*-linux-{platform.machine()}.tar.gz", cls.scratch)

    def test_the_program_runs_demo_bake_and_play(self) -> None:
        limber = self.root / "bin/limber"
        self.assertIn("limber-demo.png", self.call(limber, "demo"))
        self.assertGreater((self.scratch / "limber-demo.png").stat().st_size, 10_000)
        self.call(limber, "play", "-o", "take.bvh")
        self.assertEqual(self.report(limber, "bake", "take.bvh", "-o", "my.limber")["frames"], 2402)
        self.assertEqual(self.report(limber, "play", "my.limber", "-o", "my.glb")["frames"], 1201)

    def test_the_program_loads_the_libraries_that_came_with_it(self) -> None:
        loaded = dict(re.findall(r"(\S+) => (\S+)", self.call("ldd", self.root / "bin/limber")))
        bundled = list((self.root / "lib/limber").iterdir())
        self.assertEqual(len(bundled), 8)
        for library in bundled:
            self.assertTrue(library.samefile(loaded[library.name]), loaded[library.name])
        names = (library.name.split(".")[0] for library in bundled)
        self.assert_has_licences(self.root / "share/doc/Limber/licences", *names)

    def test_the_libraries_stand_alone(self) -> None:
        for name in ("limber", "limber_editor", "NtKinectDll"):
            self.assert_needs_only(self.root / f"lib/lib{name}.so", SYSTEM)
        self.assertLess((self.root / "lib/liblimber.so").stat().st_size, 2_000_000)

    def test_no_build_file_names_the_checkout(self) -> None:
        files = [*self.root.glob("lib/cmake/Limber/*"), *self.root.glob("lib/pkgconfig/*")]
        self.assertTrue(files)
        for file in files:
            self.assertNotIn(str(CHECKOUT), file.read_text(), file.name)

    def test_find_package_from_c_alone(self) -> None:
        build = self.build_on(self.root)
        self.assertNotIn("CMAKE_CXX_COMPILER:", (build / "CMakeCache.txt").read_text())
        self.assertIn("Wrote", self.call(build / "bake", "samples.limber"))
        self.assertRegex(self.call(build / "walk", MOTION), WALKED)

    def test_find_package_from_cpp(self) -> None:
        build = self.build_on(self.root, "-DWITH_CXX=ON")
        self.assertRegex(self.call(build / "cpp/crowd", MOTION), SPREAD)

    def test_pkg_config(self) -> None:
        for compiler, source, package, expected in (
            (["cc", "-std=c99"], "walk.c", "limber", WALKED),
            (["c++", "-std=c++20"], "crowd.cpp", "limber_runtime", SPREAD),
        ):
            flags = self.call(
                "pkg-config", "--cflags", "--libs", package,
                PKG_CONFIG_PATH=self.root / "lib/pkgconfig",
            )
            example = self.root / "share/doc/Limber/examples" / source
            self.call(*compiler, example, "-o", package, *shlex.split(flags))
            said = self.call(self.scratch / package, MOTION, LD_LIBRARY_PATH=self.root / "lib")
            self.assertRegex(said, expected)

    def test_every_cpp_header_compiles(self) -> None:
        headers = self.root / "include/limber"
        lines = [f'#include "{path.relative_to(headers)}"\n' for path in headers.rglob("*.h")]
        self.assertGreater(len(lines), 50)
        (self.scratch / "all.cpp").write_text("".join(sorted(lines)))
        self.call("c++", "-std=c++20", "-fsyntax-only", f"-I{headers}", "all.cpp")


class Arm64(InScratch):
    def test_find_package_from_c(self) -> None:
        root = unpack("limber-*-linux-arm64.tar.gz", self.scratch)
        self.assert_has_licences(root / "share/doc/Limber/licences")
        build = self.build_on(root, f"--toolchain={CHECKOUT}/cmake/arm64.cmake")
        said = self.call("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", build / "walk", MOTION)
        self.assertRegex(said, WALKED)


class FetchContent(InScratch):
    def test_the_last_commit_builds_with_only_the_runtimes_dependencies(self) -> None:
        commit = self.call("git", "-C", CHECKOUT, "rev-parse", "HEAD").strip()
        build = self.build_consumer(
            CHECKOUT / "examples", "-DWITH_CXX=ON",
            f"-DLIMBER_URL={CHECKOUT.as_uri()}", f"-DLIMBER_COMMIT={commit}",
        )
        self.assertRegex(self.call(build / "walk", MOTION), WALKED)
        self.assertRegex(self.call(build / "cpp/crowd", MOTION), SPREAD)

        cache = (build / "CMakeCache.txt").read_text()
        headers = re.findall(r"^LIMBER_(\w+)_INCLUDE:PATH", cache, re.MULTILINE)
        packages = re.findall(r"^(?!CMAKE|FETCH)(\w+)_DIR:PATH", cache, re.MULTILINE)
        self.assertEqual({*headers, *packages}, {"flatbuffers", "fmt", "glm", "highway", "xxhash"})
        self.assertNotIn("PKG_CONFIG", cache)
