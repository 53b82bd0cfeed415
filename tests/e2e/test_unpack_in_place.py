"""What lies in a large archive as it is needs no temporary file."""

import hashlib
import random
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import crates
import pytest
from archivers import flipped, joliet_iso, raw, seven_zipped, tarred
from support import PATIENCE, command, decode, read_manifest, samples_in, voc, write, zipped

LARGE = random.Random(1).randbytes(5 << 20)
FILES = {"a.voc": voc(b"first"), "large": LARGE, "D/z.voc": voc(LARGE[:300_001])}


def iso(entries):
    shutil.rmtree("loose", ignore_errors=True)
    return joliet_iso(entries)


def stored_zip(entries):
    return zipped(entries, zipfile.ZIP_STORED)


PACKERS = {
    "iso": iso,
    "mode 1": lambda entries: raw(iso(entries), 1),
    "mode 2": lambda entries: raw(iso(entries), 2),
    "tar": tarred,
    "zip": lambda entries: b"MZ" + bytes(999) + stored_zip(entries),
    "7z": lambda entries: b"MZ" + bytes(999) + seven_zipped(entries, "-m0=Copy"),
}


@pytest.fixture
def no_temporary_folder(monkeypatch):
    monkeypatch.setenv("TMPDIR", "absent")


def assert_whole(path, *arguments, **options):
    run = decode(*arguments, "--cache-dir", "cache", cache=True, **options)
    assert run.status == 0, run.stderr
    lines = {name.removeprefix(path + "/"): line for name, line in run.lines.items()}
    for name, data in FILES.items():
        assert lines[name]["sha256"] == hashlib.sha256(data).hexdigest()
    assert samples_in(Path("out", lines["D/z.voc"]["output"])) == LARGE[:300_001]


@pytest.mark.parametrize("kind", PACKERS)
def test_nothing_is_copied_with_or_without_the_cache(kind, no_temporary_folder):
    write("a", PACKERS[kind](FILES))
    assert_whole("a", "a")
    assert_whole("a", "a")


def test_views_of_views(no_temporary_folder):
    inner = PACKERS["mode 1"]({"t": tarred(FILES)})
    assert_whole("a/cd/t", write("a", PACKERS["mode 2"]({"cd": inner})))


def test_an_image_that_waits_in_a_temporary_file():
    assert_whole("a/cd", write("a", zipped({"cd": PACKERS["mode 1"](FILES)})))


@pytest.mark.parametrize("is_pipe", [False, True])
def test_standard_input(is_pipe):
    with write("a", b"skipped" + tarred(FILES)).open("rb", buffering=0) as file:
        file.seek(len(b"skipped"))
        run = decode("-", **({"input": file.read()} if is_pipe else {"stdin": file}))
    (line,) = [line for path, line in run.lines.items() if path.endswith("z.voc")]
    assert samples_in(Path("out", line["output"])) == LARGE[:300_001]


@pytest.mark.parametrize("kind", ["zip", "7z"])
def test_the_crc_is_still_checked(kind, no_temporary_folder):
    packed = PACKERS[kind](FILES)
    run = decode(write("a", flipped(packed, packed.index(LARGE[-99:]))))
    assert run.lines["a/large"]["error"]["kind"] == "corrupt"
    assert run.statuses()["a/a.voc"] == "ok"


def test_a_companion_is_read_in_place(no_temporary_folder):
    files = {"asker": crates.ask("b").encode(), "b": b"found", "large": LARGE}
    assert crates.found_by(crates.decode(write("a", tarred(files))), "a/asker") == "b=found"


@pytest.mark.parametrize("second", [LARGE, (tarfile.LNKTYPE, "a")], ids=["file", "link"])
def test_what_is_not_copied_still_counts_as_output(second, no_temporary_folder):
    run = decode(write("t", tarred({"a": LARGE, "b": second})), "--limit", "output=8M")
    assert run.lines["t"]["error"]["kind"] == "limit"
    assert run.statuses()["t/a"] == "unknown"


def test_an_archive_that_changes_meanwhile_fails_its_later_entries():
    """The run waits at a full pipe, since each of the cut sounds gets a line on stderr."""
    cut = {f"{number:0200}": voc(bytes(99))[:40] for number in range(600)}
    archive = write("t", tarred({**cut, "large": LARGE, "z.voc": voc()}))
    arguments = command("decode", "t", "-o", "out", "--no-cache", "-j1")
    with subprocess.Popen(arguments, stderr=subprocess.PIPE) as process:
        process.stderr.read(1)
        with archive.open("ab") as file:
            file.write(bytes(512))
        process.communicate(timeout=PATIENCE)
    assert "changed while" in read_manifest("out/manifest.jsonl")["t/z.voc"]["error"]["message"]
