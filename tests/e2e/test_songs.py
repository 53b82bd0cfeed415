"""Songs, played by the real libraries in their sandbox."""

import json
import os
import shutil
import signal
import struct
import subprocess
from pathlib import Path

import pytest
from support import (
    BUILD, CORPUS, PATIENCE, children_of, command, decode, descendants_of, files_in, read_manifest,
    release_only, retrodec, voc, wait_until, write,
)

pytestmark = pytest.mark.skipif(not (BUILD / "lib/retrodec/retrodec-music").exists(),
                                reason="built without the players")
SONGS = CORPUS / "music"
CACHE = ["--cache-dir", "cache"]


def seconds_of(path):
    """From the last page's count of samples, less those that the header says to skip."""
    ogg = Path(path).read_bytes()
    assert ogg[:4] == b"OggS" and ogg[28:36] == b"OpusHead"
    samples, = struct.unpack_from("<Q", ogg, ogg.rindex(b"OggS\0\4") + 6)
    return (samples - struct.unpack_from("<H", ogg, 38)[0]) / 48000


def nsf(program):
    """Of two tracks. The program starts each, and nothing is done from then on."""
    head = b"NESM\x1a\1\2\1" + struct.pack("<3H96sH", 0x8000, 0x8001, 0x8000, b"Hum", 16666)
    return head.ljust(128, b"\0") + b"\x60" + program


def store(address, value):
    return struct.pack("<BBBH", 0xA9, value, 0x8D, address)


ENDLESS_TONE = nsf(store(0x4015, 1) + store(0x4000, 0xBF) + store(0x4002, 0xFD)
                   + store(0x4003, 0) + b"\x60")


def hours_of_imf():
    return b"\0\0\0\0" + (SONGS / "HILLS.IMF").read_bytes()[2:] * 25 + b"\0\0\xff\xff" * 100


@pytest.mark.parametrize("name, least, most", [
    ("HILLS.MOD", 7.6, 7.9), ("HILLS.IMF", 7.9, 8.1), ("HILLS.VGM", 7.9, 8.1),
    ("HILLS.CMF", 7.9, 8.6), ("HILLS.MID", 8.5, 11.6), ("HILLS.RMI", 8.5, 11.6),
])
def test_a_song_is_played_once_to_its_end(name, least, most):
    assert decode(SONGS / name, "--opt", "music=60").status == 0
    assert least <= seconds_of(f"out/{name}/song.ogg") <= most


@pytest.mark.parametrize("start, front, footer",
                         [(2, b"", b""), (2, bytes(4), b""), (0, b"", b"x")])
def test_an_imf_needs_no_size_and_may_have_a_footer(start, front, footer):
    write("song", front + (SONGS / "HILLS.IMF").read_bytes()[start:] + footer)
    assert decode("song", "--opt", "music=60").status == 0
    assert 7.9 <= seconds_of("out/song/song.ogg") <= 8.1


def test_without_music_a_song_is_only_described():
    assert decode(SONGS / "HILLS.MOD").lines["HILLS.MOD"]["artifacts"] == ["info.json"]
    assert json.loads(Path("out/HILLS.MOD/info.json").read_text()) == {
        "kind": "mod", "title": "Over the Hills", "tracks": 1,
        "duration_ms": pytest.approx(7680, abs=1)}


def test_the_player_has_the_last_word_for_identify_too():
    write("in/song", (SONGS / "HILLS.MOD").read_bytes())
    write("in/stranger", b"Extended Module: " + bytes(range(40)))
    lines = map(json.loads, retrodec("identify", "in", "--json").stdout.splitlines())
    assert {line["path"]: line["format"] for line in lines} == {
        "in/song": "tracker-module", "in/stranger": None}


def test_a_song_that_never_ends_stops_at_the_seconds_asked_for():
    write("tone.nsf", ENDLESS_TONE)
    assert decode("tone.nsf", "--opt", "music=2", "--opt", "track=2").status == 0
    assert seconds_of("out/tone.nsf/song.ogg") == 2
    error = decode("tone.nsf", "--opt", "track=3").lines["tone.nsf"]["error"]
    assert error["kind"] == "bad-option" and "from 1 to 2" in error["message"]


def test_silence_is_left_out():
    write("spin.nsf", nsf(b"\x4c\x01\x80"))
    line = decode("spin.nsf", "--opt", "music=1").lines["spin.nsf"]
    assert (line["status"], line["artifacts"]) == ("ok", ["info.json"])


def test_every_way_of_running_gives_the_same_bytes():
    shutil.make_archive("songs", "zip", SONGS)
    ways = [["-j", "1"], ["--no-sandbox"], CACHE, CACHE]
    runs = [decode("songs.zip", "--opt", "music=1", *way, out=f"out{number}", cache=way is CACHE)
            for number, way in enumerate(ways)]
    results = [files_in(f"out{number}/songs.zip") for number in range(len(ways))]
    assert all(result == results[0] for result in results)
    for name in ("HILLS.MOD", "HILLS.MID", "HILLS.CMF", "HILLS.PSM"):
        line = runs[-1].lines[f"songs.zip/{name}"]
        assert line["cached"] and line["artifacts"].count("song.ogg") == 1


@release_only
def test_only_songs_depend_on_the_players_and_their_libraries():
    for part in ("bin", "lib/retrodec"):
        shutil.copytree(BUILD / part, f"copy/{part}")
    program = Path("copy/lib/retrodec/retrodec-music")
    program.write_bytes(program.read_bytes().replace(b"libgme.so.0", b"./bgme.so.0"))
    write("in/sound", voc())
    shutil.copy(SONGS / "HILLS.MID", "in")

    def hits(*options):
        subprocess.run(["copy/bin/retrodec", "decode", "in", "-o", "out", "-q", *CACHE, *options],
                       check=True)
        lines = read_manifest("out/manifest.jsonl")
        return {path for path in lines if lines[path]["cached"]}

    assert hits() == set()  # with a program that could not start
    libraries = subprocess.getoutput(f"ldd {BUILD}/lib/retrodec/retrodec-music").split()
    shutil.copy(next(word for word in libraries if word.endswith("/libgme.so.0")), "bgme.so.0")
    music = ["--opt", "music=1"]
    assert [hits(*music), hits(*music)] == [set(), {"in/sound", "in/HILLS.MID"}]
    with open("bgme.so.0", "ab") as other_build:
        other_build.write(b"\0")
    assert hits(*music) == {"in/sound"}


def playing_workers(process):
    def is_player(each):
        return os.path.realpath(f"/proc/{each}/exe").endswith("retrodec-music")

    return [worker for each in descendants_of(process) if is_player(each)
            for worker in children_of(each)]


@release_only
@pytest.mark.parametrize("blow, kind", [(signal.SIGSEGV, "crash"), (signal.SIGSTOP, "timeout")])
def test_a_player_that_crashes_or_hangs_costs_only_its_file(blow, kind):
    write("long.imf", hours_of_imf())
    words = ["-o", "out", "-q", "--no-cache", "-j", "1", "--opt", "music=3600", "--limit", "time=2"]
    with subprocess.Popen(command("decode", "long.imf", SONGS / "HILLS.VGM", *words)) as run:
        wait_until(lambda: Path("out/long.imf/info.json").exists())
        worker, = playing_workers(run.pid)
        os.kill(worker, blow)
        assert run.wait(PATIENCE) == 1
    lines = read_manifest("out/manifest.jsonl")
    assert lines["long.imf"]["error"]["kind"] == kind
    assert not Path("out/long.imf/song.ogg").exists()
    assert "song.ogg" in lines["HILLS.VGM"]["artifacts"]
