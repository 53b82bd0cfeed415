"""The commands, their options and their exit statuses."""

import json
import os
import pty
import re
import subprocess
import wave
from pathlib import Path

import pytest
from PIL import Image
from support import (
    CORPUS,
    ROGUE,
    command,
    decode,
    files_in,
    retrodec,
    samples_in,
    voc,
    write,
    zipped,
)


def test_a_file_becomes_a_folder_and_a_line():
    sound = write("games/SOUND.VOC", voc(b"\x01\x02\x03"))
    run = decode(sound)
    assert (run.status, run.stdout) == (0, "")
    assert run.lines == {
        "SOUND.VOC": {
            "path": "SOUND.VOC",
            "size": sound.stat().st_size,
            "format": "voc",
            "status": "ok",
            "cached": False,
            "output": "SOUND.VOC",
            "artifacts": ["sound.wav", "info.json"],
            "game": "SOUND.VOC",
        }
    }
    assert samples_in("out/SOUND.VOC") == b"\x01\x02\x03"


def test_the_corpus_decodes_cleanly_and_has_every_format_that_is_detected():
    run = decode(CORPUS)
    assert run.status == 0
    formats = json.loads(retrodec("formats", "--json").stdout)
    found = {line.get("container", line["format"]) for line in run.lines.values()}
    assert {each["id"] for each in formats if each["detected"]} <= found
    listed = {
        f"{line['output']}/{name}" for line in run.lines.values() for name in line["artifacts"]
    }
    assert listed == set(files_in("out"))


def test_other_programs_can_read_every_artifact():
    decode(CORPUS)
    readers = {
        ".png": lambda path: Image.open(path).load(),
        ".wav": lambda path: wave.open(str(path)).close(),
        ".json": lambda path: json.loads(path.read_text()),
        ".tmj": lambda path: json.loads(path.read_text())["layers"],
    }
    for suffix, read in readers.items():
        assert [read(path) for path in Path("out").rglob(f"*{suffix}")]


def test_identify_says_what_decode_does_and_writes_nothing():
    write("all.zip", zipped(files_in(CORPUS / "dos")))
    before = files_in("..")
    lines = map(json.loads, retrodec("identify", CORPUS, "all.zip", "--json").stdout.splitlines())
    assert files_in("..") == before
    decoded = decode(CORPUS, "all.zip").lines.values()
    assert sorted(lines, key=str) == sorted(
        ({"path": line["path"], "format": line["format"]} for line in decoded), key=str
    )


def test_formats_describes_one_with_its_options():
    assert "--opt mode=" in retrodec("formats", "maria").stdout
    assert json.loads(retrodec("formats", "maria", "--json").stdout)["id"] == "maria"


def test_unknown_counts_only_when_the_file_was_named():
    write("in/notes.txt", "hello")
    assert decode("in").status == 0
    run = decode("in/notes.txt")
    assert (run.status, run.lines["notes.txt"]["format"]) == (1, None)
    assert "notes.txt: unknown" in run.stderr
    assert files_in("out") == {}


def test_damage_keeps_the_undamaged_part_and_names_file_cause_and_offset():
    write("cut.voc", voc(bytes(100))[:80])
    run = decode("cut.voc")
    error = run.lines["cut.voc"]["error"]
    assert (run.status, run.statuses(), error["kind"]) == (1, {"cut.voc": "partial"}, "truncated")
    assert (
        f"cut.voc: partial: {error['message']} (truncated at offset {error['offset']})"
        in run.stderr
    )
    assert samples_in("out/cut.voc") == bytes(48)


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("", "Usage"),
        ("dance", "no command"),
        ("decode a.voc", "-o"),
        ("decode -o out", "at least one"),
        ("decode a.voc -o out --sing", "--sing"),
        ("decode a.voc -o out -x", "-x"),
        ("decode a.voc -o", "needs a value"),
        ("decode a.voc -o out --format nothing", 'no format "nothing"'),
        ("decode a.voc -o out --only voc,nothing", 'no format "nothing"'),
        ("decode a.voc -o out --opt nothing=1", 'option "nothing"'),
        ("decode a.voc -o out --opt mode", "KEY=VALUE"),
        ("decode a.voc -o out --format voc --opt mode=160A", 'voc has no option "mode"'),
        ("decode a.voc -o out --depth -1", "--depth"),
        ("decode a.voc -o out -j 0", "-j"),
        ("decode a.voc -o out --shard 3/2", "K/N"),
        ("decode a.voc -o out --shard 0/2", "K/N"),
        ("decode a.voc -o out --shard 1/2 --gallery", "--gallery"),
        ("decode a.voc -o out --limit joy=1", "joy"),
        ("decode a.voc -o out --isolate all", "--isolate"),
        ("decode a.voc -o out --name b.voc", "--name"),
        ("decode - -o out --files-from -", "only once"),
        ("decode a.voc -o out --plugin-dir nowhere", "nowhere"),
        ("decode -o out --files-from nowhere", "nowhere"),
        ("identify a.voc -o out", "not for this command"),
        ("formats nothing", 'no format "nothing"'),
        ("cache polish", "stats"),
    ],
)
def test_wrong_usage_exits_2_and_writes_nothing(arguments, words):
    write("a.voc", voc())
    run = retrodec(*arguments.split())
    assert run.status == 2
    assert words in run.stderr
    assert os.listdir() == ["a.voc"]


def test_help_has_examples():
    for arguments in (["--help"], ["decode", "--help"], ["help", "cache"]):
        run = retrodec(*arguments)
        assert (run.status, run.stderr) == (0, "")
        assert "Examples:\n  retrodec " in run.stdout


def test_an_option_goes_only_to_formats_that_declare_it_and_a_bad_value_fails_the_file():
    write("a.voc", voc())
    assert decode("a.voc", "--opt", "mode=nonsense").status == 0
    run = decode("a.voc", "--format", "maria", "--opt", "mode=nonsense")
    assert (run.status, run.lines["a.voc"]["error"]["kind"]) == (1, "bad-option")


def test_a_forced_format_is_not_forced_on_members():
    run = decode(CORPUS / "dos/STREAMS.DAT", "--format", "rnc")
    assert run.lines == decode(CORPUS / "dos/STREAMS.DAT", out="detected").lines
    assert len(run.lines) > 1


def test_only_keeps_to_its_formats_even_inside_archives():
    write("a.zip", zipped({"a.voc": voc(), "b.pcx": (CORPUS / "dos/CGA.PCX").read_bytes()}))
    assert decode("a.zip", "--only", "pcx").statuses() == {
        "a.zip": "ok",
        "a.zip/a.voc": "unknown",
        "a.zip/b.pcx": "ok",
    }
    assert "--only" in decode(write("a.voc", voc()), "--only", "pcx").stderr


def test_standard_input_from_a_pipe_or_a_file():
    assert decode("-", input=voc(b"pipe")).statuses() == {"stdin": "ok"}
    with open(write("a.voc", b"junk" + voc(b"file")), "rb", buffering=0) as file:
        file.seek(4)
        assert decode("-", "--name", "A.VOC", stdin=file).statuses() == {"A.VOC": "ok"}
    assert (samples_in("out/stdin"), samples_in("out/A.VOC")) == (b"pipe", b"file")


def test_companions_are_found_in_any_letter_case_and_the_exact_one_wins():
    write("in/user", "ROGUE companion Tiles.Dat")
    write("in/TILES.DAT", "upper")
    assert decode("in/user", *ROGUE).lines["user"]["companions"] == ["TILES.DAT"]
    write("in/Tiles.Dat", "exact")
    decode("in", *ROGUE)
    assert files_in("out") == {"user/copy.bin": b"upper", "in/user/copy.bin": b"exact"}


def test_the_summary_counts_formats_statuses_and_unknown_extensions():
    for name in ("a.TXT", "b.txt", "c.doc"):
        write(f"in/{name}", "words")
    write("in/a.voc", voc())
    write("in/b.voc", voc(bytes(99))[:60])
    summary = decode("in").stderr
    assert re.search(r"voc +1 ok, 1 partial\n", summary)
    assert re.search(r"unknown data +2 \.txt, 1 \.doc\n", summary)
    assert "5 files" in summary and "\r" not in summary and "\x1b" not in summary
    assert len(decode("in", "--quiet").stderr.splitlines()) == 1


def test_a_terminal_gets_a_progress_bar():
    write("in/a.voc", voc())
    write("in/b.bin", "ROGUE spin")
    master, terminal = pty.openpty()
    arguments = command("decode", "in", "-o", "out", "--limit", "time=2", *ROGUE)
    with subprocess.Popen(arguments, stderr=terminal):
        os.close(terminal)
        shown = b""
        while b"artifacts in" not in shown:
            shown += os.read(master, 4096)
    assert re.search(rb"\[#+-+\] 1/2 files  [\d.]+ MB/s  \d+:\d\d left", shown)


def test_names_cannot_steer_the_terminal():
    name = "in/\x1b[2J\n\u202e.\x1b]0"
    write(name, voc(bytes(99))[:60])
    write(name + "x", "unknown")
    run = decode("in")
    assert name in run.lines
    for text in (run.stderr, retrodec("identify", "in").stdout):
        assert "in/\\x1b[2J\\x0a\\u202e" in text and "\x1b" not in text
