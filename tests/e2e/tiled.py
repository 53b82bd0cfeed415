"""Tiled's own renderer and editor. Without Pillow, a test file that imports this is skipped."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import PATIENCE, write

Image = pytest.importorskip("PIL.Image")
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")


def run_offscreen(*command):
    folders = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"], os.getcwd())
    environment = dict(os.environ, QT_QPA_PLATFORM="offscreen", **folders)
    subprocess.run(command, env=environment, check=True, timeout=PATIENCE)


def drawn_by_tiled(path):
    run_offscreen("tmxrasterizer", path, "tiled.png")
    return Image.open("tiled.png")


def saved_by_tiled(paths):
    """Each map as the editor saves it again. One start serves them all: it runs the
    extension, whatever else it is asked to do."""
    paths = [Path(path).resolve() for path in paths]
    pairs = [[str(path), str(path.with_suffix(".saved.json"))] for path in paths]
    write(
        "tiled/extensions/save.js",
        f"""const format = tiled.mapFormat("json");
        for (const [source, target] of {json.dumps(pairs)}) {{
            format.write(format.read(source), target);
        }}""",
    )
    run_offscreen("tiled", "--export-formats")
    return [json.loads(Path(target).read_text()) for _, target in pairs]
