"""The Windows archive under Wine, with the Linux program for the right answers."""

import contextlib
import math
import platform
import shutil
import socket
import struct
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from archives import CHECKOUT, MOTION, WALKED, InScratch, Word, unpack

SYSTEM = r"(kernel32|msvcrt|ws2_32|advapi32)\.dll"
MODELS = Path("/usr/share/assimp/models")
# No one code page of Windows holds all of these.
FOLDER = "踊り Grüße да 🙂"

# Kinect's 25 joints, for someone who stands in a T.
LEFT_ARM = [(-0.18, 0.45), (-0.46, 0.45), (-0.71, 0.45), (-0.78, 0.45)]
LEFT_LEG = [(-0.09, -0.05), (-0.09, -0.47), (-0.09, -0.88), (-0.09, -0.95)]
LEFT_FINGERS = [(-0.86, 0.45), (-0.79, 0.49)]


def both_sides(left: list[tuple[float, float]]) -> list[tuple[float, float]]:
    return left + [(-x, y) for x, y in left]


def kinect_csv(frames: int) -> str:
    joints = [(0.0, 0.0), (0.0, 0.28), (0.0, 0.55), (0.0, 0.68)]
    joints += both_sides(LEFT_ARM) + both_sides(LEFT_LEG) + [(0.0, 0.48)] + both_sides(LEFT_FINGERS)
    row = "".join(f",{x},{y},3,2" for x, y in joints)
    return "".join(f"{frame * 333333}{row}\n" for frame in range(frames))


@contextlib.contextmanager
def vmc_receiver() -> Iterator[socket.socket]:
    """Limber may send to six ports in a row, so this holds them all, and gives the first."""
    while True:
        with contextlib.ExitStack() as stack:
            held = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(6)]
            held[0].bind(("127.0.0.1", 0))
            try:
                for step in range(1, 6):
                    held[step].bind(("127.0.0.1", held[0].getsockname()[1] + step))
            except (OSError, OverflowError):
                continue
            held[0].settimeout(60)
            yield held[0]
            return


class Windows(InScratch):
    root: Path
    linux: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.root = unpack("limber-*-windows-x64.zip", cls.scratch)
        linux = unpack(f"limber-*-linux-{platform.machine()}.tar.gz", cls.scratch)
        cls.linux = linux / "bin/limber"
        (cls.scratch / FOLDER / "takes").mkdir(parents=True)
        cls.call(cls.linux, "play", "-o", f"{FOLDER}/takes/歩く.bvh")

    def limber(self, *words: Word, status: int = 0) -> str:
        return self.call("wine", self.root / "bin/limber.exe", *words, status=status)

    def json(self, *words: Word, **variables: Word) -> Any:
        return self.report("wine", self.root / "bin/limber.exe", *words, **variables)

    def assert_same_pose(self, file: Word, right: Word, time: str, metres: float) -> None:
        ours = self.json("inspect", file, "--time", time)["joints"]
        theirs = self.report(self.linux, "inspect", right, "--time", time)["joints"]
        self.assertTrue(ours)
        for our, their in zip(ours, theirs, strict=True):
            self.assertEqual(our["name"], their["name"])
            self.assertLess(math.dist(our["position"], their["position"]), metres, our["name"])

    def test_nothing_needs_a_dll_of_mingw(self) -> None:
        for name in ("limber.exe", "limber.dll", "limber_editor.dll", "NtKinectDll.dll"):
            self.assert_needs_only(self.root / "bin" / name, SYSTEM)
        self.assertLess((self.root / "bin/limber.dll").stat().st_size, 2_000_000)
        self.assert_has_licences(self.root / "share/doc/Limber/licences", "mingw-w64-common")

    def test_it_uses_avx2_where_the_processor_has_it(self) -> None:
        has_avx2 = {"avx2", "fma", "bmi2"} <= set(Path("/proc/cpuinfo").read_text().split())
        self.assertEqual("AVX2" in self.limber("--version"), has_avx2)
        code = self.call("x86_64-w64-mingw32-objdump", "-d", self.root / "bin/limber.dll")
        self.assertRegex(code, r"vpmaddwd .*%ymm")
        # GCC does not align the stack for these on Windows.
        self.assertNotRegex(code, r"vmov(aps|apd|dqa) .*%ymm")

    def test_find_package_from_c(self) -> None:
        build = self.build_on(self.root, f"--toolchain={CHECKOUT}/cmake/mingw.cmake")
        shutil.copy(self.root / "bin/limber.dll", build)
        self.assertRegex(self.call("wine", build / "walk.exe", MOTION), WALKED)

    def test_bake_learn_and_play_with_any_letters_in_paths_and_arguments(self) -> None:
        recipe, motion = f"{FOLDER}/レシピ.toml", f"{FOLDER}/é.limber"
        (self.scratch / recipe).write_text(
            "[[take]]\nfile = 'takes\\歩く.bvh'\ntags = ['歩き']\n", encoding="utf-8"
        )
        baked = self.json("bake", f"{FOLDER}\\takes", "-o", motion)
        self.assertEqual((baked["frames"], baked["takes"]), (2402, ["歩く.bvh"]))
        # It replaces the first file.
        self.assertEqual(self.json("bake", "--recipe", recipe, "-o", motion)["tags"], ["歩き"])

        (self.scratch / "course.csv").write_text("time,vx,vz\n0,0,1\n3,0,0\n6,0,0\n")
        steering = ("--course", "course.csv", "--tag", "歩き", "-o")
        self.limber("play", motion, *steering, f"{FOLDER}/ü.bvh")
        self.call(self.linux, "play", motion, *steering, "right.bvh")
        self.assert_same_pose(f"{FOLDER}/ü.bvh", "right.bvh", "2", 0.001)

        learned = f"{FOLDER}/学.limber"
        report = self.json("learn", motion, "--minutes", "0.1", "--repeatable", "-o", learned)
        self.assertLess(report["mean_error_cm"], 5)
        self.assertEqual(self.json("play", learned, "--course", "course.csv")["frames"], 361)

    def test_gltf_and_fbx_give_the_same_poses(self) -> None:
        take = f"{FOLDER}/takes/歩く.bvh"
        self.limber("retarget", take, "-o", f"{FOLDER}/ø.glb")
        self.call(self.linux, "retarget", take, "-o", "right.glb")
        self.assert_same_pose(f"{FOLDER}/ø.glb", "right.glb", "3", 0.001)
        fbx = MODELS / "FBX/animation_with_skeleton.fbx"
        self.limber("convert", fbx, "-o", "fbx.bvh")
        self.assert_same_pose("fbx.bvh", fbx, "0.5", 0.001)

    def test_the_kinect_is_sent_as_vmc(self) -> None:
        stand_in = CHECKOUT / "build/windows/tests/kinect/stand_in/Kinect20.dll"
        shutil.copy(stand_in, self.root / "bin")
        self.addCleanup((self.root / "bin/Kinect20.dll").unlink)
        (self.scratch / "room.csv").write_text(kinect_csv(60))
        saved = f"{FOLDER}/録画.track"
        with vmc_receiver() as receiver, ThreadPoolExecutor() as pool:
            running = pool.submit(
                self.json, "track", "kinect", "--vmc", str(receiver.getsockname()[1]),
                "--seconds", "4", "--record", saved, LIMBER_STAND_IN_RECORDING="room.csv",
            )
            while b"LeftLowerArm\0" not in (packet := receiver.recv(2048)):
                pass
            self.assertEqual(running.result(), {"frames": 60, "people": 1})
        elbow = struct.unpack_from(">3f", packet, packet.index(b"LeftLowerArm\0") + 16)
        self.assertLess(math.dist(elbow, (-0.285, 0, 0)), 0.001)
        self.assertEqual(self.report(self.linux, "track", saved), {"frames": 60, "people": 1})

    def test_what_it_lacks_is_explained(self) -> None:
        self.assertIn("no `demo`", self.limber("demo", status=2))
        self.assertIn("no window", self.limber("play", MOTION, status=2))
        message = self.limber("bake", "-o", "a.limber", "--picture", "a.png", status=2)
        self.assertIn("--picture", message)
        self.assertIn("no COLLADA", self.limber("inspect", "é.dae", status=1))
        draco = MODELS / "glTF2/draco/2CylinderEngine.gltf"
        self.assertIn("no Draco", self.limber("inspect", draco, status=1))
        self.assertIn("Kinect20.dll", self.limber("track", "kinect", "--json", status=1))

    def test_an_input_is_not_overwritten_under_another_spelling(self) -> None:
        take = f"{FOLDER}/takes/歩く.bvh"
        said = self.limber("convert", take, "-o", f"{FOLDER}\\TAKES\\歩く.BVH", status=1)
        self.assertIn("歩く.BVH: is also an input", said)
