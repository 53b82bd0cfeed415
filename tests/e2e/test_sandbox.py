"""A plugin that misbehaves costs one file, or is refused, and the run goes on."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from support import (
    BUILD,
    CORPUS,
    IS_ARM64,
    ROGUE,
    command,
    decode,
    descendants_of,
    files_in,
    read_manifest,
    release_only,
    retrodec,
    samples_in,
    voc,
    wait_until,
    write,
)

pytestmark = release_only
TIGHT = ["--limit", "time=1", "--limit", "output=4M", "--limit", "artifacts=50"]


def decode_among_good_files(deed, *arguments):
    write("in/a.voc", voc(b"before"))
    write("in/m.bin", f"ROGUE {deed}")
    write("in/z.voc", voc(b"after!"))
    run = decode("in", "-j1", *ROGUE, *TIGHT, *arguments)
    assert samples_in("out/in/a.voc") == b"before"
    assert samples_in("out/in/z.voc") == b"after!"
    return run


@pytest.mark.parametrize(
    "deed, kind, words",
    [
        ("crash", "crash", "Trace/breakpoint trap" if IS_ARM64 else "Illegal instruction"),
        ("exit", "crash", "ended its worker"),
        ("spin", "timeout", "--limit time"),
        ("arena", "limit", "memory"),
        ("flood", "limit", "--limit output"),
        ("scatter", "limit", "--limit artifacts"),
        ("name ../x", "crash", "unsafe artifact name"),
        ("name a/../../x", "crash", "unsafe artifact name"),
        ("socket", "crash", "forbidden system call (socket)"),
        ("clone", "crash", "forbidden system call (clone)"),
        *([] if IS_ARM64 else [("fork", "crash", "forbidden system call (fork)")]),
        ("babble", "crash", "forbidden system call (write)"),
    ],
)
def test_a_misdeed_fails_one_file(deed, kind, words):
    run = decode_among_good_files(deed)
    assert run.status == 1
    assert run.statuses() == {"in/a.voc": "ok", "in/m.bin": "failed", "in/z.voc": "ok"}
    line = run.lines["in/m.bin"]
    assert (line["format"], line["error"]["kind"]) == ("rogue", kind)
    assert words in line["error"]["message"]
    assert "in/m.bin" in run.stderr and "babble" not in run.stderr
    assert sorted(files_in("out/in/m.bin")) == sorted(line["artifacts"])
    assert not list(Path().rglob("x"))


def test_a_plugin_cannot_open_a_file():
    secret = write("secret.txt", "ours").resolve()
    run = decode_among_good_files(f"open {secret}")
    assert "forbidden system call (openat)" in run.lines["in/m.bin"]["error"]["message"]


def test_without_the_sandbox_the_same_plugin_does_open_it():
    secret = write("secret.txt", "ours").resolve()
    decode_among_good_files(f"open {secret}", "--no-sandbox")
    assert int(Path("out/in/m.bin/result.txt").read_text()) >= 0


def test_memory_past_the_arena_is_bounded_too():
    decode_among_good_files("map", "--limit", "memory=64M")
    assert 0 < int(Path("out/in/m.bin/result.txt").read_text()) < 64 + 256


@pytest.mark.parametrize("name", ["../secret.txt", "sub/secret.txt", "..", ".", "sub", ""])
def test_only_files_beside_the_input_are_companions(name):
    write("secret.txt", "ours")
    write("in/sub/secret.txt", "ours")
    line = decode_among_good_files(f"companion {name}").lines["in/m.bin"]
    assert line["artifacts"] == []
    assert line["missing"] == [{"name": name, "left_out": "copy.bin"}]


@pytest.mark.parametrize(
    "flaw, words",
    [
        ("constructor", "constructor"),
        ("global", "writable global"),
        ("import", "imports getpid"),
        ("resolver", "IFUNC"),
        ("clash", "voc"),
        ("version", "99"),
    ],
)
def test_a_flawed_plugin_is_refused(flaw, words):
    plugin = f"refused-{flaw}.so"
    write(f"plugins/{plugin}", (BUILD / "tests/e2e/plugins/refused" / plugin).read_bytes())
    run = decode(write("a.voc", voc()), "--plugin-dir", "plugins")
    assert (run.status, run.statuses()) == (0, {"a.voc": "ok"})
    assert words in run.stderr.split(f"{plugin} is refused: ")[1].splitlines()[0]
    listed = json.loads(retrodec("formats", "--json", "--plugin-dir", "plugins").stdout)
    assert "flawed" not in [each["id"] for each in listed]


def test_a_file_that_is_no_plugin_is_refused():
    write("plugins/notes.so", "not a program")
    assert "not a shared object" in retrodec("formats", "--plugin-dir", "plugins").stderr


def busy_worker(process):
    """The worker that the rogue plugin keeps spinning, once it is confined."""

    def candidates():
        return [
            worker
            for worker in descendants_of(process.pid)
            if status_of(worker).get("Seccomp_filters")
            == str(int(status_of(os.getpid())["Seccomp_filters"]) + 2)
        ]

    wait_until(candidates)
    return candidates()[0]


def status_of(process):
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return {key: value.strip() for key, value in (line.split(":", 1) for line in lines)}


# The worker for a file that is named alone is not forked: its zygote becomes it.
alone_and_in_a_folder = pytest.mark.parametrize("path", ["in/m.bin", "in"])


@alone_and_in_a_folder
def test_a_worker_has_nothing_but_its_channel_and_dies_with_its_host(path):
    write("in/m.bin", "ROGUE spin")
    libraries = os.environ.get("LD_LIBRARY_PATH", "/nowhere")
    with open(write("stray.txt", "")) as stray:
        process = subprocess.Popen(
            command("decode", path, "-o", "out", "--no-cache", *ROGUE),
            pass_fds=[stray.fileno()],
            env={"SECRET": "ours", "LD_LIBRARY_PATH": libraries},
        )
    try:
        worker = busy_worker(process)
        assert status_of(worker)["NoNewPrivs"] == "1"
        assert os.listdir(f"/proc/{worker}/fd") == ["0"]
        assert Path(f"/proc/{worker}/environ").read_text() == f"LD_LIBRARY_PATH={libraries}\0"
        assert "rogue" not in "".join(
            line for line in open(f"/proc/{process.pid}/maps") if "x" in line.split()[1]
        )
        helpers = descendants_of(process.pid)
    finally:
        process.kill()
        process.wait()

    def is_gone(helper):
        try:
            return status_of(helper)["State"].startswith("Z")
        except (FileNotFoundError, ProcessLookupError):
            return True

    wait_until(lambda: all(is_gone(helper) for helper in helpers))


@alone_and_in_a_folder
def test_a_file_is_not_blamed_for_a_worker_that_somebody_killed(path):
    write("in/m.bin", "ROGUE spin")
    process = subprocess.Popen(command("decode", path, "-o", "out", "--limit", "time=2", *ROGUE))
    os.kill(busy_worker(process), signal.SIGKILL)
    process.wait()
    [line] = read_manifest("out/manifest.jsonl").values()
    assert line["error"]["kind"] == "timeout"


@pytest.mark.parametrize("deed, words", [("crash", "crashed ("), ("socket", "call (socket)")])
def test_a_file_that_is_named_alone_is_confined_as_well(deed, words):
    def ignore_children():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)

    run = decode(write("m.bin", f"ROGUE {deed}"), *ROGUE, preexec_fn=ignore_children)
    assert words in run.lines["m.bin"]["error"]["message"]


@pytest.mark.parametrize("way", [["--no-sandbox"], ["--isolate", "file"], ["-j", "7"]])
def test_every_way_of_running_writes_the_same(way):
    plain = decode(CORPUS, "-j1", out="plain")
    assert decode(CORPUS, *way).lines == plain.lines
    assert files_in("out") == files_in("plain")
