"""What the tests of the archives in build/packages share. `make test-package` runs them."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
MOTION = CHECKOUT / "tests/fixtures/motion/version1.limber"
WALKED = r"has come 3\.[2-6] m"
SPREAD = r"have come 2\.1 m"

Word = str | Path


def unpack(pattern: str, folder: Path) -> Path:
    """Unpacks the one archive of that name, and returns its one top folder."""
    (archive,) = (CHECKOUT / "build/packages").glob(pattern)
    target = Path(tempfile.mkdtemp(dir=folder))
    shutil.unpack_archive(archive, target)
    (root,) = target.iterdir()
    return root


class InScratch(unittest.TestCase):
    """Runs programs in a folder outside the checkout, with no display."""

    scratch: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="limber-")))

    @classmethod
    def call(cls, *words: Word, status: int = 0, **variables: Word) -> str:
        """Returns standard output or, where a failure is expected, standard error."""
        environment = {
            **{name: value for name, value in os.environ.items() if "DISPLAY" not in name},
            "LC_ALL": "C.UTF-8",
            "WINEDEBUG": "-all",
            "WINEPREFIX": str(CHECKOUT / "build/wine"),
            **{name: str(value) for name, value in variables.items()},
        }
        done = subprocess.run(
            words, cwd=cls.scratch, env=environment, capture_output=True, timeout=1800,
            encoding="utf-8", errors="replace",
        )
        if done.returncode != status:
            raise AssertionError(f"{words} gave {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stderr if status else done.stdout

    @classmethod
    def report(cls, *words: Word, **variables: Word) -> Any:
        return json.loads(cls.call(*words, "--json", status=0, **variables))

    def build_consumer(self, examples: Path, *options: str) -> Path:
        build = Path(tempfile.mkdtemp(dir=self.scratch))
        source = shutil.copytree(CHECKOUT / "tests/packages/consumer", build / "source")
        self.call("cmake", "-GNinja", "-S", source, "-B", build, f"-DEXAMPLES={examples}", *options)
        self.call("cmake", "--build", build, "--parallel", str(os.cpu_count()))
        return build

    def build_on(self, root: Path, *options: str) -> Path:
        examples = root / "share/doc/Limber/examples"
        return self.build_consumer(examples, f"-DCMAKE_PREFIX_PATH={root}", *options)

    def assert_needs_only(self, binary: Path, pattern: str) -> None:
        tool = "x86_64-w64-mingw32-objdump" if binary.suffix in (".dll", ".exe") else "objdump"
        needed = re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", self.call(tool, "-p", binary))
        self.assertTrue(needed)
        for name in needed:
            self.assertRegex(name, re.compile(f"^({pattern})", re.IGNORECASE), binary.name)

    def assert_has_licences(self, folder: Path, *names: str) -> None:
        for name in ("libglm", "libhwy", "libfmt", "libflatbuffers", "Apache-2.0", *names):
            self.assertGreater((folder / f"{name}.txt").stat().st_size, 500)
