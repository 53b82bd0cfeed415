"""Confirms, groups, minimises and reports failing inputs."""
import hashlib
import os
import re
import shlex
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from .build import ROOT, Build, Target, build, guest_sources
from .process import Outcome, output_of, printable, run
from .workspace import Workspace, add_input, emptied, made

MINIMISE_SECONDS = 15
FILES_AT_ONCE = 1000
FRAMES_IN_SIGNATURE = 2

_ORACLE = re.compile(r"^FINDING: (\w+): (.*)", re.MULTILINE)
_SANITIZER = re.compile(r"^SUMMARY: \w+Sanitizer: (\S+)", re.MULTILINE)
_FRAME = re.compile(r"^ +#\d+ 0x\w+ in (\w+) \S*/(?:decoders|host)/", re.MULTILINE)
_SANITIZER_OPTIONS = {"UBSAN_OPTIONS": "print_stacktrace=1"}


def signature(target: Target, report: str) -> str:
    """What reports of one fault have in common."""
    subject = target.format or target.name
    if oracle := _ORACLE.search(report):
        details = re.sub(r"\d+", "N", printable(oracle[2]))
        return f"{oracle[1]} in {subject}: {details}"
    if sanitizer := _SANITIZER.search(report):
        kind = "leak" if sanitizer[1].isdigit() else sanitizer[1]
        frames = _FRAME.findall(report)[:FRAMES_IN_SIGNATURE]
        return f"{kind} in {subject}: {' < '.join(frames) or 'the harness'}"
    return f"crash in {subject}"


def check(harness: Build, target: Target, path: Path) -> str | None:
    """The report, if the input fails."""
    outcome = run(harness.replay, target.name, path, env=_SANITIZER_OPTIONS | target.environment)
    return outcome.output if outcome.has_failed else None


def culprit(paths: list[Path], outcome: Outcome) -> tuple[Path, str]:
    """The file that failed, and its report: retrodec-replay names each before it runs it."""
    lines = set(outcome.output.splitlines())
    path = next((path for path in reversed(paths) if str(path) in lines), paths[0])
    return path, outcome.output.rpartition(f"{path}\n")[2]


def failures(harness: Build, target: Target, paths: list[Path],
             env: dict[str, str] | None = None) -> Iterator[tuple[Path, str]]:
    """Replays many inputs in few processes, and gives each that fails with its report."""
    while paths:
        batch = paths[:FILES_AT_ONCE]
        outcome = run(harness.replay, target.name, *batch, env=target.environment | (env or {}))
        if outcome.has_failed:
            path, report = culprit(batch, outcome)
            batch = batch[:batch.index(path) + 1]
            yield path, report
        paths = paths[len(batch):]


def minimise(data: bytes, still_fails: Callable[[bytes], bool], seconds: float) -> bytes:
    """Cuts out ever smaller pieces, from the end backwards."""
    deadline = time.monotonic() + seconds
    piece = len(data) // 2
    while piece > 0:
        for end in range(len(data), 0, -piece):
            if time.monotonic() > deadline:
                return data
            shorter = data[:max(end - piece, 0)] + data[end:]
            if still_fails(shorter):
                data = shorter
        piece //= 2
    return data


def _reproducer(target: Target, sanitizer: str, path: Path) -> str:
    words = [os.path.relpath(ROOT / "fuzz/run"), "reproduce", target.name, str(path)]
    if sanitizer != "address":
        words += ["--sanitizer", sanitizer]
    for source in guest_sources:
        words += ["--plugin", str(source)]
    return shlex.join(words)


class Findings:
    """One folder for each fault, with its smallest input and its report."""

    def __init__(self, work: Workspace) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._commands: dict[str, str] = {}
        self._earlier = set(work.findings.iterdir())

    def __len__(self) -> int:
        return len(self._commands)

    def add(self, target: Target, sanitizer: str, path: Path, first_report: str) -> None:
        """An input that passes when it is run alone is kept too, with the engine's report."""
        harness = build(sanitizer)
        report = check(harness, target, path)
        name = signature(target, report or first_report)
        digest = hashlib.sha1(name.encode()).hexdigest()[:8]
        folder = self._work.findings / f"{name.split()[0]}-{digest}"
        saved = folder / "input"
        original = path.read_bytes()
        with self._lock:
            if name in self._commands:
                add_input(folder / "alike", original)  # two faults can have one signature
                return
            self._earlier.discard(emptied(folder))
            self._commands[name] = _reproducer(target, sanitizer, saved)

        def still_fails(data: bytes) -> bool:
            saved.write_bytes(data)
            again = check(harness, target, saved)
            return again is not None and signature(target, again) == name

        (folder / "original").write_bytes(original)
        saved.write_bytes(minimise(original, still_fails, MINIMISE_SECONDS) if report else original)
        report = check(harness, target, saved) or f"It passes when run alone.\n{first_report}"
        (folder / "report.txt").write_text(f"{self._commands[name]}\n{printable(report)}")
        print(f"FOUND {name}\n    {self._commands[name]}", flush=True)

    def print_summary(self) -> None:
        print(f"findings: {len(self)}")
        for name, command in self._commands.items():
            print(f"  {name}\n    {command}")
        for folder in sorted(self._earlier):
            print(f"An earlier run found {folder}. Remove it once it is mended.")


def reproduce(work: Workspace, target: Target, sanitizer: str, path: Path) -> bool:
    """Prints the report, and a command that does the same job. True if the input passes."""
    report = check(build(sanitizer), target, path)
    print(printable(report) if report is not None else f"{path} passes")
    if target.format or target.takes_bundles:
        folder = emptied(made(work.folder / "unpacked") / target.name)
        words = output_of(build("address").replay, "--unpack", target.name, folder, path)
        print("The same job:", printable(shlex.join(["retrodec", *words.split("\0")[:-1]])))
    return report is None
