"""Tiled's own renderer. Without Pillow, a test file that imports this is skipped."""

import os
import shutil
import subprocess

import pytest
from support import PATIENCE

Image = pytest.importorskip("PIL.Image")
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")


def drawn_by_tiled(path):
    here = os.getcwd()
    environment = dict(os.environ, QT_QPA_PLATFORM="offscreen", HOME=here, XDG_RUNTIME_DIR=here)
    command = ["tmxrasterizer", path, "tiled.png"]
    subprocess.run(command, env=environment, check=True, timeout=PATIENCE)
    return Image.open("tiled.png")
