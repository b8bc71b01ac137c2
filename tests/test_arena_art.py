"""The arena's committed art is what its generator draws."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


class ArenaArt(unittest.TestCase):
    def test_the_check_refuses_a_swapped_image_and_passes_every_committed_file(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            for part in ("samples/arena/art", "samples/hello/art", "scripts/pixel_art"):
                shutil.copytree(ROOT / part, Path(folder) / part)
            copy = Path(folder).resolve() / "samples/arena/art"
            shutil.copy(copy / "hero_lime.png", copy / "hero_azure.png")
            command = [sys.executable, str(copy / "generate.py"), "--check"]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 1, result.stderr)
        refused = [line.partition(": ")[0] for line in result.stdout.splitlines()]
        self.assertEqual(refused, [str(copy / "hero_azure.png")])


if __name__ == "__main__":
    unittest.main()
