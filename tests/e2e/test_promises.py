"""Today's plugins in a host of release 1.0, which has none of the later calls."""

import subprocess
from pathlib import Path

import pytest
from support import BUILD, CORPUS, PATIENCE, decode, release_only

Image = pytest.importorskip("PIL.Image")
pytestmark = release_only

PLUGINS = {"dos": "dos.so", "packs": "pc.so"}


def run_old_host(family, path):
    plugin = BUILD / "lib/retrodec/plugins" / PLUGINS[family]
    command = [BUILD / "tests/promises/promised-host", plugin]
    return subprocess.run([*command, path], capture_output=True, timeout=PATIENCE)


@pytest.mark.parametrize("family, file", [("dos", "LEVEL.PCX"), ("packs", "abuse/BACKGRND.SPE")])
def test_pictures_are_the_same(family, file):
    path = CORPUS / family / file
    done = run_old_host(family, path)
    assert done.returncode == 0
    pictures = [name for name in decode(path).lines[path.name]["artifacts"] if name.endswith("png")]
    assert pictures
    for name in pictures:
        assert Image.open(Path("out", path.name, name)).convert("RGBA").tobytes() in done.stdout


def test_a_container_runs_and_reports_its_damage():
    archive = CORPUS / "packs/ART.HOG"
    assert run_old_host("packs", archive).returncode == 0
    Path("CUT.HOG").write_bytes(archive.read_bytes()[:-9])
    done = run_old_host("packs", "CUT.HOG")
    assert done.returncode == 1 and b"past the end of the file" in done.stderr
