"""Puts many files through the real program in few runs."""
import hashlib
import json
import os
import shutil
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .process import Failure, run

# Members are files of their own, and a level's picture holds nothing that its map does not.
FLAGS = ("--depth=0", "--extract", "--no-render", "--no-cache", "--quiet")
FILES_A_RUN = 500
DAMAGE_FOUND = 1  # the exit status

Line = dict[str, Any]


@dataclass(frozen=True)
class Job:
    path: Path  # absolute
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Result:
    format: str | None
    kind: str | None  # of a song, a palette or an archive
    status: str
    error: str  # its kind, or empty
    companions: list[str]
    content: dict[str, str]  # a hash of each artifact but the facts, which may state the size


def _content(folder: Path) -> dict[str, str]:
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {str(path.relative_to(folder)): hashlib.sha1(path.read_bytes()).hexdigest()
            for path in paths if path.suffix != ".json"}


def _kind(line: Line, out: Path) -> str | None:
    has_facts = "info.json" in line["artifacts"]
    facts = json.loads((out / line["output"] / "info.json").read_bytes()) if has_facts else {}
    kind = line.get("container", facts.get("kind"))
    return kind if isinstance(kind, str) else None


def _result(line: Line, entries: list[Line], out: Path) -> Result:
    """An archive is `ok` even if an entry is not, so the first damaged one speaks for it."""
    worst = next((each for each in [line, *entries] if "error" in each), line)
    is_ok = worst["status"] == "ok" and line.get("output") is not None
    content = _content(out / line["output"]) if is_ok else {}
    kind = _kind(line, out) if is_ok else None
    return Result(line["format"], kind, worst["status"], worst.get("error", {}).get("kind", ""),
                  line.get("companions", []), content)


def _read_results(out: Path) -> dict[Path, Result]:
    lines = [json.loads(text) for text in (out / "manifest.jsonl").read_bytes().splitlines()]
    files = {Path("/", line["path"]): line for line in lines if not line.get("depth")}
    entries = defaultdict(list)
    for line in lines:
        if line.get("depth"):
            parents = Path("/", line["path"]).parents
            entries[next(path for path in parents if path in files)].append(line)
    return {path: _result(line, entries[path], out) for path, line in files.items()}


def _decode(program: Path, paths: list[Path], flags: tuple[str, ...],
            scratch: Path) -> dict[Path, Result]:
    listing, out = scratch / "list", scratch / "out"
    listing.write_bytes(b"".join(os.fsencode(path) + b"\0" for path in paths))
    outcome = run(program, "decode", "--files-from", listing, "-o", out, *flags, *FLAGS)
    results = _read_results(out) if outcome.status in (0, DAMAGE_FOUND) else {}
    if results.keys() != set(paths):
        raise Failure(f"{program} {' '.join(flags)} ended with {outcome.status}, and has "
                      f"{len(results)} lines for {len(paths)} files:\n{outcome.tail}")
    shutil.rmtree(out)
    return results


def decode_all(program: Path, jobs: list[Job], scratch: Path) -> dict[Job, Result]:
    """Jobs that have the same flags share a run."""
    groups = defaultdict(list)
    for job in jobs:
        groups[job.flags].append(job.path)
    results: dict[Job, Result] = {}
    for flags, paths in groups.items():
        for start in range(0, len(paths), FILES_A_RUN):
            found = _decode(program, paths[start:start + FILES_A_RUN], flags, scratch)
            results |= {Job(path, flags): result for path, result in found.items()}
    return results
