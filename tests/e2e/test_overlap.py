"""Runs that are cut short or share an output folder, and shards that lack something."""

import json
import os
import select
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from support import (
    PATIENCE, ROGUE, as_ordinary_user, command, decode, files_in, read_manifest, retrodec,
    samples_in, voc, wait_until, write, zipped,
)


@pytest.fixture
def start():
    started = []

    def launch(*arguments):
        started.append(subprocess.Popen(command(*arguments), stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield launch
    for process in started:
        process.kill()
        process.wait()


def hold_output(start, *options):
    """A run that has the output folder until the pipe that this gives is closed."""
    os.mkfifo("slow")
    process = start("decode", "slow", "-o", "out", "--no-cache", *options)
    return process, open("slow", "wb")


def is_flooding():
    try:
        return any(path.stat().st_size > 1000 for path in Path("out/in").iterdir())
    except FileNotFoundError:
        return False


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_cut_short_leaves_the_old_artifact(start, ending):
    old = write("out/in/flood.bin", "old")
    write("in", "ROGUE flood")
    process = start("decode", "in", "-o", "out", "--no-cache", "--limit", "output=4G", *ROGUE)
    wait_until(is_flooding)
    process.send_signal(ending)
    assert process.wait() == -ending
    assert old.read_bytes() == b"old"
    assert ending == signal.SIGKILL or files_in("out") == {"in/flood.bin": b"old"}


def test_what_a_killed_run_left_goes_with_the_next():
    decode(write("a.voc", voc()), "--gallery", out="clean")
    for name in ("a.voc/.sound.wav.retrodec-draft0", ".index.html.retrodec-draft0",
                 ".retrodec-lock"):
        write(f"out/{name}", "cut")
    decode("a.voc", "--gallery")
    assert files_in("out") == files_in("clean")


def test_a_second_run_waits_and_can_be_interrupted(start):
    write("a.voc", voc())
    first, pipe = hold_output(start)
    patient, hasty = (start("decode", "a.voc", "-o", "out", "--no-cache") for _ in range(2))
    assert "waiting" in patient.stderr.readline() and "waiting" in hasty.stderr.readline()
    hasty.send_signal(signal.SIGINT)
    assert hasty.wait(PATIENCE) == -signal.SIGINT
    assert not Path("out/a.voc").exists()
    with pipe:
        pipe.write(voc(b"late"))
    assert (first.wait(PATIENCE), patient.wait(PATIENCE)) == (0, 0)
    assert sorted(os.listdir("out")) == ["a.voc", "manifest.jsonl", "slow"]


def test_a_shard_waits_only_for_its_own_number(start):
    write("a.voc", voc())
    _, pipe = hold_output(start, "--shard", "1/1")
    with pipe:
        assert "waiting" not in decode("a.voc", "--shard", "2/2").stderr
        again = start("decode", "a.voc", "-o", "out", "--no-cache", "--shard", "1/1")
        assert "waiting" in again.stderr.readline()
    assert again.wait(PATIENCE) == 0


def test_a_client_that_hangs_up_can_retry_at_once(start):
    def ask(client, deed):
        request = {"id": 1, "op": "decode", "directory": os.getcwd(), "output": "out",
                   "path": str(write(f"{deed}/in", f"ROGUE {deed}")), "limit": {"output": "4G"}}
        client.connect("socket")
        client.sendall(json.dumps(request).encode() + b"\n")

    daemon = start("serve", "--socket", "socket", "--no-cache", *ROGUE)
    wait_until(lambda: retrodec("identify", ".", "--socket", "socket").status != 2)
    with socket.socket(socket.AF_UNIX) as first, socket.socket(socket.AF_UNIX) as retry:
        ask(first, "flood")
        wait_until(is_flooding)
        ask(retry, "name flood.bin")
        select.select([retry], [], [], 0.1)  # room for the retry to overtake the hang-up
        first.close()
        with retry.makefile() as answers:
            assert json.loads(answers.readline())["file"]["status"] == "ok"
    daemon.terminate()
    daemon.wait(PATIENCE)
    assert files_in("out") == {"in/flood.bin": b"x"}


@pytest.mark.parametrize("shard", [1, 2, 3])
def test_every_shard_reports_what_it_cannot_open(shard):
    def run(path):
        done = decode(path, "--shard", f"{shard}/3", preexec_fn=as_ordinary_user)
        return done.status, list(read_manifest(f"out/manifest-{shard}.jsonl"))

    os.makedirs("in/closed", 0)
    write("locked", voc()).chmod(0)
    results = [run(path) for path in ("absent", "locked", "in/closed", "in")]
    os.chmod("in/closed", 0o700)
    assert results == [(2, ["absent"]), (2, ["locked"]), (2, ["closed"]), (1, ["in/closed"])]


def test_a_shard_whose_files_all_crash_fails():
    write("in/a", "ROGUE crash")
    assert decode("in", *ROGUE).status == 1
    assert decode("in", "--shard", "1/1", *ROGUE).status == 2
    write("in/b", voc())
    assert decode("in", "--shard", "1/1", *ROGUE).status == 1


def test_links_that_fan_out_are_bounded():
    write("12/a", "")
    for level in range(12):
        os.mkdir(str(level))
        for name in "lr":
            os.symlink(f"../{level + 1}", f"{level}/{name}")
    lines = decode("0").lines.values()
    assert {line["error"]["kind"] for line in lines if "error" in line} == {"limit"}
    assert sum(line["path"].endswith("/a") for line in lines) == 256
    assert len(decode("9").lines) == 8


def test_names_are_kept_apart_only_where_case_folds():
    names = ["A", "a", "a~2", "Ö", "ö", "D/x", "d/x"]
    for name in names:
        write(f"in/{name}", voc(name.encode() * 2))
    write("in/z.zip", zipped({name: voc(name.encode() * 2) for name in names}))
    plain = decode("in", out="plain").lines
    assert all(line["output"] == path for path, line in plain.items())

    write("out/.RETRODEC-LOCK", "")  # what a run finds in a folder that folds case
    lines = decode("in").lines
    assert lines.keys() == plain.keys()
    assert len({line["output"].upper() for line in lines.values()}) == len(lines)
    for path in plain.keys() - {"in/z.zip"}:
        assert samples_in(f"out/{lines[path]['output']}") == samples_in(f"plain/{path}")


def test_members_are_kept_apart_where_case_folds():
    write("out/.RETRODEC-LOCK", "")
    assert decode(write("in", "ROGUE twins"), *ROGUE).lines["in"]["artifacts"] == ["b", "B~2"]
    assert Path("out/in/B~2").read_text() == "ROGUE name of-B"
    assert (os.listdir("out/in/b.d"), os.listdir("out/in/B~2.d")) == (["of-b"], ["of-B"])
