"""--update: an output folder that grows with its collection."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import crates
import pytest
from support import (
    CORPUS, PATIENCE, command, decode, files_in, read_manifest, voc, wait_until, write, zipped,
)

MANIFEST = Path("out/manifest.jsonl")
JOURNAL = Path("out/.update.retrodec-draft0")


def everything_in(folder):
    return {str(path.relative_to(folder)) for path in Path(folder).rglob("*")}


def append_line(**line):
    with MANIFEST.open("a") as manifest:
        print(json.dumps(line), file=manifest)


def test_updates_end_where_one_run_would():
    crates.lay_out({"one/a.voc": voc(), "one/sub/b.voc": voc(), "one2/c.voc": voc(),
                    "one/z.zip": zipped({"d.voc": voc(), "e.voc": voc()})})
    shutil.copy(CORPUS / "dos/METHOD1.RNC", "one/packed")
    assert decode("one", "--update", "--extract").status == 0
    assert "one/a.voc" in decode("one2", "--update").lines
    shutil.rmtree("one/sub")
    crates.lay_out({"one/packed": voc(), "one/z.zip": zipped({"d.voc": voc(b"new")})})
    run = decode("one", "--update")
    assert (run.status, run.lines) == (0, decode("one", "one2", out="fresh").lines)
    assert everything_in("out") == everything_in("fresh") and files_in("out") == files_in("fresh")


def test_what_no_line_lists_stays():
    crates.lay_out({"in/a.voc": voc(), "in/b.voc": voc()})
    decode("in")
    mine = write("out/in/a.voc/notes.txt", "mine")
    os.remove("in/a.voc")
    assert set(decode("in", "--update").lines) == {"in/b.voc"}
    assert os.listdir(mine.parent) == [mine.name]


@pytest.mark.parametrize("name, file", [("game", "game/a.voc"), ("a.voc", "a.voc")])
def test_an_input_that_cannot_be_read_keeps_its_results(name, file):
    write(file, voc())
    before = decode(name).lines, files_in("out")
    os.rename(name, "away")
    for _ in range(2):
        run = decode(name, "--update")
        assert (run.status, run.lines[file], files_in("out")) == (1, before[0][file], before[1])
    os.rename("away", name)
    assert decode(name, "--update").lines == before[0]


@pytest.mark.parametrize("output, artifact", [
    ("in/gone", "../../../mine/file"), ("../mine", "file"), ("", "file"), ("own", "file"),
    ("in", "file"), ("in/gone", "../file"), ("in/gone", "link/file"), ("in/gone", "link"),
    ("in/gone", "folder"), ("in/gone", "file\0"), ("in/gone", 7), ("in/gone", "x" * 5000),
    ("in/gone", "{cwd}/mine/file"), ("{cwd}/mine", "file"), (None, "file"),
], ids=lambda value: repr(value)[:20])
def test_a_wrong_line_removes_nothing(output, artifact):
    write("in/a.voc", voc())
    decode("in")
    for folder in ("mine", "out", "out/own", "out/in", "out/in/gone"):
        write(f"{folder}/file", "mine")
    os.mkdir("out/in/gone/folder")
    os.symlink(Path("mine").resolve(), "out/in/gone/link")
    output, artifact = (value.format(cwd=os.getcwd()) if isinstance(value, str) else value
                        for value in (output, artifact))
    append_line(path="in/gone", output=output, artifacts=[artifact])
    append_line(path="in/../own", output="in/../own", artifacts=["file"])
    before = everything_in(".")
    run = decode("in", "--update")
    assert (run.status, set(run.lines), everything_in(".")) == (0, {"in/a.voc"}, before)


def test_a_manifest_of_the_first_release_is_kept_and_obeyed_even_if_edited():
    old = {"size": 9, "format": "voc", "status": "ok", "cached": False, "artifacts": ["sound.wav"]}
    lines = [{"path": path, "output": path, **old} for path in ("other.voc", "in/gone.voc")]
    write(MANIFEST, "\ufeff" + "".join(json.dumps(line) + "\r\n\n[]\n" for line in lines) + '{"pa')
    crates.lay_out({"out/other.voc/sound.wav": "", "out/in/gone.voc/sound.wav": "", "in/b": "?"})
    run = decode("in", "--update")
    assert set(run.lines) == {"other.voc", "in/b"} and run.lines["other.voc"] == lines[0]
    assert set(files_in("out")) == {"other.voc/sound.wav"}


@pytest.mark.parametrize("make", [lambda path: os.symlink("../a.voc", path), os.mkfifo])
def test_a_manifest_that_is_no_file_stops_the_run_before_it_writes(make):
    write("a.voc", voc())
    os.mkdir("out")
    make(MANIFEST)
    done = subprocess.run(command("decode", "a.voc", "-o", "out", "--update", "--no-cache"),
                          capture_output=True, timeout=PATIENCE)
    assert done.returncode == 2 and b"not a regular file" in done.stderr
    assert os.listdir("out") == [MANIFEST.name]


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_update_loses_no_line(blow):
    crates.lay_out({"a.voc": voc(), "new.voc": voc(), "z/last.voc": voc(), "later.voc": voc()})
    before = decode("a.voc", "z").lines
    line = command("decode", "a.voc", "new.voc", "-", "--name", "waits", "z", "-j1", "-o", "out",
                   "--update", "--no-cache")
    with subprocess.Popen(line, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as running:
        wait_until(lambda: JOURNAL.exists() and JOURNAL.read_text().count("\n") == 2)
        running.send_signal(blow)
        assert running.wait(PATIENCE) == -blow
    assert set(read_manifest(MANIFEST)) >= set(before)
    run = decode("later.voc", "--update")
    assert set(run.lines) == {"a.voc", "new.voc", "z/last.voc", "later.voc"}
    assert Path("out/z/last.voc/sound.wav").exists() and not JOURNAL.exists()


def test_a_plain_run_forgets_the_journal_of_a_killed_update():
    write(JOURNAL, '{"path": "long ago"}\n')
    decode(write("a.voc", voc()))
    assert set(decode("a.voc", "--update").lines) == {"a.voc"}


def test_our_gallery_follows_and_the_users_page_stays():
    crates.lay_out({"first.voc": voc(), "second.voc": voc()})
    page = Path("out/index.html")
    decode("first.voc", "--gallery")
    decode("second.voc", "--update")
    assert "first.voc" in page.read_text() and "second.voc" in page.read_text()
    page.write_text("<title>mine</title>")
    decode("second.voc", "--update")
    assert page.read_text() == "<title>mine</title>"


def test_a_shard_leaves_alone_what_another_may_have_taken_over():
    crates.lay_out({f"in/{number}.voc": voc() for number in range(8)})
    decode("in", "--shard", "1/1")
    before = files_in("out")
    for shard in ("2/2", "1/2"):
        assert decode("in", "--shard", shard, "--update").status == 0
    assert files_in("out") == before
