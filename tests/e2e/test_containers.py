"""A plugin as a container: names, failures, hints, archives and packed streams."""

import json
import random
import struct
from pathlib import Path

import pytest
from crates import ask, box, crate, decode, found_by, lay_out
from support import CORPUS, files_in, voc, write, zipped


def formats(run):
    return {path: line["format"] for path, line in run.lines.items()}


def test_members_get_safe_names_of_their_own():
    names = ["VILE[1", "VILE\\1", "vile_1", "a~b", "../up", "", "X.d", b"CAF\x90\0!"]
    write("c", crate([(name, "data") for name in names]))
    run = decode("c")
    assert run.status == 0
    assert run.lines["c"]["artifacts"] == [
        "files/VILE_1", "files/VILE/1", "files/002-vile_1", "files/a_b", "files/_./up",
        "files/005.bin", "files/X_d", "files/CAF___",
    ]


def test_entries_are_named_as_an_archives_and_are_not_written():
    entries = [(b"CAF\x90\\a b", "cart 1"), ("twice", "1"), ("twice", "2"), ("../up", "3")]
    write("b", box(entries))
    run = decode("b")
    assert set(run.lines) == {"b", "b/CAFÉ/a b", "b/twice", "b/twice~2", "b/up"}
    assert (run.lines["b"]["format"], run.lines["b"]["container"]) == ("archive", "box")
    assert [str(path) for path in Path("out/b").rglob("*.*")] == ["out/b/CAFÉ/a b/name.txt"]


def test_an_archive_stays_shut_at_depth_0():
    write("b", box({"a": "cart 1"}))
    run = decode("b", "--depth", "0")
    assert formats(run) == {"b": "archive"} and run.lines["b"]["unopened"]


@pytest.mark.parametrize(
    "make, folder, status", [(crate, "c/files", "partial"), (box, "c", "ok")]
)
def test_one_member_fails_alone(make, folder, status):
    write("c", make({"a": "cart 1", "b": "broken", "c": "cart 2"}))
    run = decode("c")
    assert run.statuses() == {
        "c": status, f"{folder}/a": "ok", f"{folder}/b": "failed", f"{folder}/c": "ok"
    }
    failed = run.lines[f"{folder}/b"]
    assert (failed["size"], failed["error"]["message"]) == (6, "it is broken")
    assert not Path("out", folder, "b").exists()


def test_a_hint_chooses_a_format_that_does_not_refuse():
    write("c", crate({"a|hinted": "cart 1", "b|draw": "cart 1", "c|nonesuch": "cart 1", "d": "?"}))
    for _ in ("cold", "warm"):
        found = formats(decode("c", cache=True))
        assert [found[f"c/files/{name}"] for name in "abcd"] == ["hinted", "cart", "cart", None]
    write("c", crate({"a": "cart 1"}))
    assert formats(decode("c", cache=True))["c/files/a"] == "cart"


def test_the_last_resort_comes_after_a_name():
    lay_out({"a.named": "plain text", "b": "plain text"})
    assert formats(decode("a.named", "b")) == {"a.named": "named", "b": "a-plain"}


def test_a_format_defers_to_any_archive_reader_and_else_decodes():
    lay_out({"zip.stub": zipped({"a": "1"}), "box.stub": box({"a": "1"}), "bare.stub": "code"})
    found = formats(decode("zip.stub", "box.stub", "bare.stub"))
    assert found == {
        "zip.stub": "archive", "zip.stub/a": None, "box.stub": "archive", "box.stub/a": None,
        "bare.stub": "stub",
    }


def test_a_packed_stream_stands_in_its_parents_place():
    lay_out({"g/A.named": "wrap wrap data", "g/B": "wrap " + ask("NEXT", flags=2), "g/next": "1"})
    run = decode("g")
    assert formats(run)["g/A.named/000.bin/000.bin"] == "named"
    assert Path("out/g/A.named/000.bin.d/000.bin.d/name.txt").read_text() == "A.named"
    assert found_by(run, "g/B/000.bin") == "NEXT=1"
    assert run.lines["g/B/000.bin"]["companions"] == ["next"]


def test_only_opens_a_container_of_any_format():
    run = decode(CORPUS / "hocus", "--only", "voc")
    container = run.lines["hocus/HOCUS.DAT"]
    assert (container["format"], container["status"]) == ("hocus-dat", "ok")
    assert all(name.startswith("members/") for name in container["artifacts"])
    assert set(formats(run).values()) == {"hocus-dat", "voc", None}


def test_frames_have_delays_and_sprites_origins_and_objects_outlines():
    lay_out({"uneven": "draw 129", "even": "draw 33"})
    run = decode("uneven", "even")
    assert run.lines["uneven"]["delays"] == {"frames": [1, 2, 9]}
    assert run.lines["even"]["animations"] == {"frames": 3} and "delays" not in run.lines["even"]
    assert b"grAb" + struct.pack(">ii", -3, 7) in Path("out/even/frames/000.png").read_bytes()
    point, line = json.loads(Path("out/even/m.tmj").read_text())["layers"][0]["objects"]
    assert (point["point"], point["x"], point["y"]) == (True, 1, 2)
    assert line["polyline"] == [{"x": 0, "y": 0}, {"x": 5, "y": -6}]


def test_an_option_can_be_addressed_and_one_that_nothing_used_is_reported():
    lay_out({"a": ask("x"), "x": "1", "y": "2", "z": "3"})
    run = decode("a", "--opt", "ask.from=y", "--opt", "from=z", "--opt", "rnc.key=1")
    assert (run.status, found_by(run, "a"), run.lines["a"]["options"]) == (0, "y=2", ["ask.from"])
    assert [line for line in run.stderr.splitlines() if "no file used" in line] == [
        "no file used --opt from=z", "no file used --opt rnc.key=1"
    ]
    for wrong in ("nonesuch.from=y", "ask.key=1"):
        assert decode("a", "--opt", wrong).status == 2


def test_data_behind_the_end_is_reported_until_it_is_carved():
    size = len(voc())
    lay_out({"two": voc() * 2, "padded": voc() + bytes(99), "mixed": voc() + b"junk" + voc()})
    run = decode("two", "padded", "mixed")
    assert run.lines["two"]["unread"] == {"offset": size, "size": size}
    assert "unread" not in run.lines["padded"]
    assert run.status == 0 and "2 files had more data" in run.stderr and "--carve" in run.stderr
    run = decode("two", "mixed", "--carve")
    assert "unread" not in run.lines["two"]
    assert run.lines["mixed"]["unread"] == {"offset": size, "size": 4}


def test_a_large_file_that_is_read_all_over_gives_every_member():
    """The worker changes from a window to the whole file part of the way through."""
    count, size = 80, 64 * 1024
    chance = random.Random(1)
    lumps = [chance.randbytes(size) for _ in range(count)]
    rows = [struct.pack("<II8s", 12 + i * size, size, b"L%d" % i) for i in range(count)]
    chance.shuffle(rows)
    header = b"PWAD" + struct.pack("<II", count, 12 + count * size)
    write("far.wad", header + b"".join(lumps + rows))
    assert decode("far.wad", "--depth", "0").statuses() == {"far.wad": "ok"}
    assert files_in("out/far.wad/files") == {f"L{i}": lump for i, lump in enumerate(lumps)}
