"""Inputs and output folders as they really are, and runs that are cut short."""

import os
import resource
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from support import (
    CORPUS,
    LEAST_FILE_LIMIT,
    ROGUE,
    VOC_HEADER,
    as_ordinary_user,
    command,
    decode,
    descendants_of,
    files_in,
    files_up_to,
    peak_mib,
    read_manifest,
    release_only,
    samples_in,
    voc,
    voc_block,
    wait_until,
    write,
)


def message_of(run, path):
    assert run.lines[path]["status"] == "failed"
    assert path in run.stderr
    return run.lines[path]["error"]["message"]


def test_what_cannot_be_read_fails_alone():
    write("in/good.voc", voc())
    write("in/empty", "")
    write("in/locked.voc", voc()).chmod(0)
    write("in/closed/a.voc", voc()).parent.chmod(0)
    os.symlink("nowhere", "in/dangling")
    os.symlink("itself", "in/itself")
    os.symlink(".", "in/here")
    os.symlink("/dev/zero", "in/zero")
    os.mkfifo("in/fifo")
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("in/socket")
    run = decode("in", "absent.voc", preexec_fn=as_ordinary_user)
    os.chmod("in/closed", 0o700)
    assert run.status == 1
    assert (run.statuses()["in/good.voc"], run.statuses()["in/empty"]) == ("ok", "unknown")
    for path, words in {
        "absent.voc": "No such file",
        "in/locked.voc": "Permission denied",
        "in/closed": "Permission denied",
        "in/dangling": "broken link",
        "in/itself": "broken link",
        "in/here": "a folder that it is in",
        "in/zero": "device",
        "in/fifo": "pipe",
        "in/socket": "socket",
    }.items():
        assert words in message_of(run, path)


def test_links_to_files_and_folders_are_followed():
    write("elsewhere/a.voc", voc())
    os.mkdir("in")
    os.symlink("../elsewhere", "in/folder")
    os.symlink("../elsewhere/a.voc", "in/file")
    assert decode("in").statuses() == {"in/folder/a.voc": "ok", "in/file": "ok"}


def test_a_named_pipe_is_read():
    os.mkfifo("pipe")
    with subprocess.Popen(["cp", write("a.voc", voc(b"piped!")), "pipe"]):
        assert decode("pipe").status == 0
    assert samples_in("out/pipe") == b"piped!"


def test_names_that_are_not_utf8_are_code_page_437():
    write("töne/".encode() + b"GR\x9aN.VOC", voc(b"437 "))
    write("töne/GRÜN.VOC", voc(b"utf8"))
    run = decode("töne")
    assert run.statuses() == {"töne/GRÜN.VOC": "ok", "töne/GRÜN.VOC~2": "ok"}
    assert {samples_in(f"out/{path}") for path in run.lines} == {b"437 ", b"utf8"}


def test_the_longest_names_work():
    write("in/" + "n" * 255, voc())
    write(b"in/" + b"\xdb" * 255, voc())
    assert list(decode("in").statuses().values()) == ["ok", "ok"]


def test_two_inputs_of_one_name_never_share_a_folder():
    for folder in "abc":
        write(f"{folder}/S.VOC", voc(folder.encode() * 2))
    write("S.VOC~2", voc(b"own "))
    run = decode("a/S.VOC", "b/S.VOC", "./b//S.VOC", "S.VOC~2", "c/S.VOC")
    assert {path: samples_in(f"out/{path}") for path in run.lines} == {
        "S.VOC": b"aa",
        "S.VOC~2": b"own ",
        "S.VOC~3": b"bb",
        "S.VOC~4": b"cc",
    }
    assert run.lines["S.VOC~3"]["source"] == "b/S.VOC"


def test_an_input_cannot_take_the_manifests_name():
    write("manifest.jsonl", voc())
    run = decode("manifest.jsonl")
    assert run.statuses() == {"manifest.jsonl~2": "ok"}
    assert run.lines["manifest.jsonl~2"]["source"] == "manifest.jsonl"


def test_named_files_are_done_folder_by_folder():
    paths = [write(path, voc()) for path in ("a/1", "b/2", "a/3", "b/4")]
    assert list(decode(*paths, "-j1").lines) == ["1", "3", "2", "4"]


def test_many_lanes_are_not_held_to_the_soft_limit_of_descriptors():
    for number in range(64):
        write(f"in/{number}", voc())
    limit = (24, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    run = decode("in", "-j16", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limit))
    assert (run.status, len(run.lines)) == (0, 64)


@pytest.mark.parametrize(
    "path, expected",
    [
        ("games", "games/a.voc"),
        ("games/", "games/a.voc"),
        (".", "games/a.voc"),
        ("games/.", "a.voc"),
        ("games/..", "games/a.voc"),
    ],
)
def test_the_output_is_laid_out_as_cp_would_and_is_never_an_input(path, expected):
    write("games/a.voc", voc())
    for _ in range(2):
        assert list(decode(path, out="games/out").lines) == [expected]


def test_a_second_run_over_everything_passes_its_own_output_over():
    write("a.voc", voc())
    first = decode("a.voc")
    assert decode("a.voc", "out").lines == first.lines


@pytest.mark.parametrize(
    "path, out", [("games", "games"), ("games", "."), ("games/a.voc", "games"), (".", ".")]
)
def test_results_never_go_where_an_input_is(path, out):
    write("games/a.voc", voc())
    run = decode(path, out=out)
    assert run.status == 2 and "output folder" in run.stderr
    assert sorted(map(str, Path().rglob("*"))) == ["games", "games/a.voc"]


def test_running_again_gives_the_same():
    first = decode(CORPUS)
    written = files_in("out")
    assert decode(CORPUS).lines == first.lines
    assert files_in("out") == written


def test_links_in_the_output_lead_nowhere():
    precious = write("precious/sound.wav", "mine")
    write("in/a.voc", voc())
    write("in/b.voc", voc())
    write("in/c.voc", voc())
    os.makedirs("out/in/b.voc")
    os.makedirs("out/in/c.voc")
    os.symlink("../../precious", "out/in/a.voc")
    os.symlink(precious.resolve(), "out/in/b.voc/sound.wav")
    os.link(precious, "out/in/c.voc/sound.wav")
    os.symlink(precious.resolve(), "out/manifest.jsonl")
    run = decode("in")
    assert files_in("precious") == {"sound.wav": b"mine"}
    assert "in the way" in message_of(run, "in/a.voc")
    assert run.statuses()["in/b.voc"] == run.statuses()["in/c.voc"] == "ok"


def test_an_output_folder_that_cannot_be_written_stops_the_run():
    write("a.voc", voc())
    os.mkdir("locked", 0o555)
    for out in ("locked", "locked/out", "a.voc/out"):
        run = decode("a.voc", out=out, preexec_fn=as_ordinary_user)
        assert run.status == 2 and "output folder" in run.stderr


def test_a_full_disk_stops_the_run_and_leaves_no_half_artifact():
    most = LEAST_FILE_LIMIT
    write("in/a.voc", voc())
    write("in/b.voc", voc(bytes(2 * most)))
    write("in/c.voc", voc())
    run = decode("in", "-j1", preexec_fn=files_up_to(most))
    assert (run.status, run.statuses()) == (2, {"in/a.voc": "ok", "in/b.voc": "failed"})
    assert "cannot write sound.wav: File too large" in run.stderr
    assert os.listdir("out/in") == ["a.voc"]


@pytest.mark.parametrize("second", ["in/b.bin", "-"])
def test_ctrl_c_keeps_what_was_finished(second):
    write("a.voc", voc())
    write("in/b.bin", "ROGUE spin")
    process = subprocess.Popen(
        command("decode", "a.voc", second, "-o", "out", "-j1", *ROGUE),
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    manifest = Path("out/manifest.jsonl")
    wait_until(lambda: manifest.exists() and manifest.read_bytes())
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT
    assert b"interrupted" in process.stderr.read()
    assert list(read_manifest(manifest)) == ["a.voc"]


@release_only
@pytest.mark.parametrize("through_pipe", [False, True])
def test_a_gigabyte_of_sound_streams(through_pipe):
    block_size, blocks = 8 << 20, 128
    with open("long.voc", "wb") as file:
        file.write(VOC_HEADER)
        for _ in range(blocks):
            file.write(voc_block(bytes(block_size))[:6])
            file.seek(block_size, os.SEEK_CUR)
        file.write(b"\x00")
    feeder = subprocess.Popen(["cat", "long.voc"], stdout=subprocess.PIPE) if through_pipe else None
    source = ["-", "--name", "long.voc"] if through_pipe else ["long.voc"]
    process = subprocess.Popen(
        command("decode", *source, "-o", "out"), stdin=feeder and feeder.stdout
    )
    peaks = {}

    def has_ended():
        for each in [process.pid, *descendants_of(process.pid)]:
            peaks[each] = max(peaks.get(each, 0), peak_mib(each))
        return process.poll() is not None

    wait_until(has_ended)
    sound = Path("out/long.voc/sound.wav")
    size = sound.stat().st_size
    sound.unlink()
    assert (process.returncode, size) == (0, 44 + blocks * block_size)
    assert len(peaks) >= 3 and 0 < max(peaks.values()) <= 48
