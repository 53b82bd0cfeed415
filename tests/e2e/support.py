"""Runs the real program, and makes small inputs for it."""

import ctypes
import io
import json
import os
import resource
import platform
import struct
import subprocess
import time
import wave
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
CORPUS = PROJECT / "corpus"
BUILD = Path(os.environ.get("RETRODEC_BUILD", PROJECT / "build"))
RETRODEC = BUILD / "bin" / "retrodec"
ROGUE = ["--plugin-dir", BUILD / "tests/e2e/plugins/rogue"]
IS_ARM64 = platform.machine() == "aarch64"
PATIENCE = 120  # seconds; only a hang takes this long
LEAST_FILE_LIMIT = 1 << 20  # `ulimit -f` also binds the memory that is shared with a worker

release_only = pytest.mark.skipif(
    bool(os.environ.get("RETRODEC_SANITIZE")),
    reason="sanitizers need a laxer sandbox and more memory",
)


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str
    lines: dict  # the manifest, by path

    def statuses(self):
        return {path: line["status"] for path, line in self.lines.items()}


def command(*arguments):
    return [str(word) for word in (RETRODEC, *arguments)]


def retrodec(*arguments, **options):
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run(command(*arguments), capture_output=True, timeout=PATIENCE, **options)
    return Run(done.returncode, done.stdout.decode(), done.stderr.decode(), {})


def read_manifest(path):
    lines = [json.loads(line) for line in Path(path).read_bytes().split(b"\n")[:-1]]
    by_path = {line["path"]: line for line in lines}
    assert len(by_path) == len(lines), "two lines share a path"
    return by_path


def decode(*arguments, out="out", cache=False, **options):
    run = retrodec("decode", *arguments, "-o", out, *([] if cache else ["--no-cache"]), **options)
    manifest = Path(out, "manifest.jsonl")
    run.lines = read_manifest(manifest) if os.path.isfile(manifest) else {}
    return run


def write(path, data):
    path = Path(os.fsdecode(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def files_in(folder):
    """The bytes of every file in a folder but its manifests, by relative path."""
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file() and not path.match("manifest*.jsonl")
    }


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def as_ordinary_user():
    """For preexec_fn: file permissions then bind the program, even if the tests run as root."""
    drop_from_bounding_set, override_permissions, read_anything = 24, 1, 2
    for capability in (override_permissions, read_anything):
        ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)


def cap_memory():
    """For preexec_fn."""
    resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))


def files_up_to(size):
    """For preexec_fn: as `ulimit -f`, which the program takes for a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def peak_mib(process):
    """The most memory that it has had, or 0 once it is gone. A child that has not yet become one
    of our programs would show its parent's."""
    try:
        status = Path(f"/proc/{process}/status").read_text()
        is_ours = status.startswith("Name:\tretrodec")
        return int(status.split("VmHWM:")[1].split()[0]) / 1024 if is_ours else 0
    except (FileNotFoundError, ProcessLookupError, IndexError):
        return 0


def children_of(process):
    threads = Path(f"/proc/{process}/task").glob("*/children")
    try:
        return [int(child) for thread in threads for child in thread.read_text().split()]
    except (FileNotFoundError, ProcessLookupError):
        return []


def descendants_of(process):
    return [each for child in children_of(process) for each in [child, *descendants_of(child)]]


VOC_HEADER = b"Creative Voice File\x1a" + struct.pack("<HHH", 26, 0x10A, 0x1129)


def voc_block(samples):
    return b"\x01" + (len(samples) + 2).to_bytes(3, "little") + b"\x9c\x00" + samples


def voc(samples=b"\x80\x90\xa0\x90"):
    """8-bit sound at 10 kHz."""
    most = (1 << 24) - 3  # in one block
    blocks = [voc_block(samples[at:at + most]) for at in range(0, max(len(samples), 1), most)]
    return VOC_HEADER + b"".join(blocks) + b"\x00"


def samples_in(folder):
    with wave.open(str(Path(folder, "sound.wav"))) as sound:
        return sound.readframes(sound.getnframes())


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    """Takes a dict, or pairs if a name is to come twice."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in entries.items() if isinstance(entries, dict) else entries:
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return packed.getvalue()
