"""A daemon of our own to measure, and a client for it."""
import json
import os
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .rig import Rig, require

PATIENCE = 60  # seconds


def _children_of(process: int) -> list[int]:
    children: list[int] = []
    for thread in Path(f"/proc/{process}/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):
            children += map(int, thread.read_text().split())
    return children


class Daemon:
    def __init__(self, process: int, address: Path):
        self.process = process
        self.address = address

    def workers(self) -> list[int]:
        return [worker for zygote in _children_of(self.process) for worker in _children_of(zygote)]

    def kill_worker(self, worker: int) -> None:
        """A process's number can pass to a stranger, but a descriptor of it cannot."""
        with suppress(ProcessLookupError):
            handle = os.pidfd_open(worker)
            try:
                if worker in self.workers():
                    signal.pidfd_send_signal(handle, signal.SIGKILL)
            finally:
                os.close(handle)

    def resident_mib(self) -> float:
        pages = Path(f"/proc/{self.process}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGESIZE") / (1 << 20)

    def descriptor_count(self) -> int:
        return len(os.listdir(f"/proc/{self.process}/fd"))


class Client:
    """Has one request unanswered at a time."""

    def __init__(self, daemon: Daemon):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(daemon.address))
        self.socket.settimeout(PATIENCE)
        self.asked = 0
        self.received = b""

    def ask(self, **request: str) -> None:
        self.asked += 1
        self.socket.sendall(json.dumps({"id": self.asked, **request}).encode() + b"\n")

    def read_some(self) -> list[Any] | None:
        """The lines of the answer, once it is whole."""
        more = self.socket.recv(1 << 16)
        require(more != b"", "the daemon hung up")
        self.received += more
        if not self.received.endswith(b"\n"):
            return None
        lines = [json.loads(line) for line in self.received.splitlines()]
        if "file" in lines[-1]:
            return None
        require(all(line["id"] == self.asked for line in lines), "an answer has the wrong id")
        self.received = b""
        return lines

    def call(self, **request: str) -> list[Any]:
        self.ask(**request)
        while (lines := self.read_some()) is None:
            pass
        return lines


def is_one_ok_file(lines: list[Any]) -> bool:
    return len(lines) == 2 and lines[0]["file"]["status"] == "ok" and "done" in lines[1]


def _is_listening(address: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(address)) == 0


@contextmanager
def serving(rig: Rig) -> Iterator[Daemon]:
    """Without a cache, so that every request reaches a worker."""
    address = rig.scratch / "socket"
    process = subprocess.Popen([rig.retrodec, "serve", "--socket", address, "--no-cache"])
    try:
        while not _is_listening(address):
            require(process.poll() is None, "the daemon did not start")
            time.sleep(0.01)
        yield Daemon(process.pid, address)
    finally:
        process.terminate()
        process.wait()
    require(process.returncode == 0, f"the daemon ended with status {process.returncode}")
