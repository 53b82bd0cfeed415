"""Today's product with the names, files, plugins and hosts of each release."""

import json
import shutil
import struct
import subprocess
from pathlib import Path

import public_names
import pytest
from support import BUILD, CORPUS, PATIENCE, PROJECT, decode, release_only, retrodec, voc, write

Image = pytest.importorskip("PIL.Image")
pytestmark = release_only

PROMISES = PROJECT / "tests/promises"
ICE = ["--plugin-dir", BUILD / "tests/promises/libpromised-plugin-1.1.so"]
PLUGINS = {"dos": "dos.so", "packs": "pc.so"}


def test_every_released_name_is_still_there():
    today = public_names.survey(BUILD, CORPUS)
    lists = sorted(PROMISES.glob("names-*.txt"))
    assert len(lists) >= 2
    for promised in lists:
        assert sorted(public_names.parse(promised.read_text()) - today) == [], promised.name


def test_a_manifest_of_1_0_is_reported_shown_and_updated():
    shutil.copytree(PROMISES / "manifest-1", "out")
    stored = Path("out/manifest.jsonl").read_text().splitlines()
    report = json.loads(retrodec("report", "out", "--json").stdout)
    assert [game["game"] for game in report["games"]] == ["shelf/jill", "shelf/voc"]
    assert (report["total"]["files"], report["total"]["sounds"]) == (len(stored), 13)
    assert retrodec("gallery", "out").status == 0
    assert "ADPCM16.VOC" in Path("out/index.html").read_text()
    lines = decode(write("new.voc", voc()), "--update").lines
    assert len(lines) == len(stored) + 1
    for line in map(json.loads, stored):
        assert line.items() <= lines[line["path"]].items()


def test_a_plugin_of_1_1_has_members_companions_sprites_and_outlines():
    write("in/A.NOT", "first")
    write("in/B.NOT", "second")
    write("in/box", "ICEBOX1234\1\0 binary")
    lines = decode("in", *ICE).lines
    member, sprite, *rest = lines["in/box"]["artifacts"]
    assert (sprite, rest) == ("sprites/HERO.png", ["map.tmj", "note.bin"])
    assert Path("out/in/box", member).read_text() == "1234"
    assert lines[f"in/box/{member}"]["format"] == "ice-hinted"
    assert lines["in/box"]["unread"] == {"offset": 10, "size": 9}
    assert Path("out/in/box/note.bin").read_text() == "second"
    assert b"grAb" + struct.pack(">ii", 7, -9) in Path("out/in/box", sprite).read_bytes()
    line, point = json.loads(Path("out/in/box/map.tmj").read_text())["layers"][0]["objects"]
    assert line["polyline"] == [{"x": 0, "y": 0}, {"x": 3, "y": 4}] and point["point"]


def test_a_plugin_of_1_1_has_archives_guesses_and_carving_rules():
    write("in/a.bad", "ICEARC1234")
    write("in/hidden", "....ICEBOX1234....")
    write("in/maybe", "ICEMAY")
    lines = decode("in", *ICE, "--guess", "--carve").lines
    assert lines["in/a.bad"]["container"] == "ice-archive"
    assert lines["in/a.bad/a/\u20ac"]["format"] == "ice-hinted"
    lost = lines["in/a.bad/b_c"]
    assert (lost["size"], lost["error"]["message"]) == (77, "it melted")
    assert lines["in/hidden/carved/00000004.ice"]["format"] == "ice-box"
    assert (lines["in/maybe"]["format"], lines["in/maybe"]["guessed"]) == ("ice-guess", True)
    assert decode("in/maybe", *ICE).lines["maybe"]["format"] is None


def test_a_plugin_of_1_1_has_songs():
    if not (BUILD / "lib/retrodec/retrodec-music").exists():
        pytest.skip("this build plays no songs")
    decode(write("song", "ICESNG"), *ICE)
    assert Path("out/song/song.ogg").read_bytes().startswith(b"OggS")


def run_old_host(family, path):
    """It is of release 1.0, and has none of the later calls."""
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
