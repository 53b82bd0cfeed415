"""The guard: counts each kernel's instructions with callgrind, and compares with a baseline."""
import argparse
import json
import os
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .rig import PROJECT, Failure, kernel_programs, output_of, require, toolchain

TOLERANCE = 0.05
COUNTED = "counted_pass"  # the function in bench/kernel.c

Counts = dict[str, int]


def _instructions_in(dump: Path) -> int:
    total = re.search(r"^totals: (\d+)", dump.read_text(), re.MULTILINE)
    return int(total[1]) if total else 0


def _count_program(program: Path) -> Counts:
    with tempfile.TemporaryDirectory() as folder:
        names = output_of(["valgrind", "--tool=callgrind", f"--callgrind-out-file={folder}/dump",
                           f"--toggle-collect={COUNTED}", f"--dump-after={COUNTED}",
                           program, "--count"]).decode().split()
        counts = {name: _instructions_in(Path(folder, f"dump.{number}"))
                  for number, name in enumerate(names, 1)}
    require(len(counts) > 0 and all(counts.values()), f"callgrind counted nothing in {program}")
    return counts


def _count_all(build: Path) -> Counts:
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        parts = threads.map(_count_program, kernel_programs(build).values())
        return dict(sorted(item for part in parts for item in part.items()))


def _judge(name: str, count: int | None, allowed: int | None) -> bool:
    if count is None:
        print(f"{name:24} {'':12} FAILED: it has a baseline, but is gone")
        return False
    if allowed is None:
        print(f"{name:24} {count:12,} FAILED: it has no baseline yet")
        return False
    change = count / allowed - 1
    verdict = "  FAILED" if change > TOLERANCE else ""
    print(f"{name:24} {count:12,} {change:+7.1%}{verdict}")
    return change <= TOLERANCE


def _guard(build: Path, updates: bool, adds: bool) -> bool:
    path = PROJECT / f"bench/baselines/{toolchain(build)}.json"
    require(updates or adds or path.exists(), f"there is no {path.name}; --update makes it")
    baseline: Counts = json.loads(path.read_text()) if path.exists() and not updates else {}
    counts = _count_all(build)
    if updates or adds:
        baseline = {name: baseline.get(name, count) for name, count in counts.items()}
        path.write_text(json.dumps(baseline, indent=2) + "\n")
    verdicts = [_judge(name, counts.get(name), baseline.get(name))
                for name in sorted(counts | baseline)]
    if unmatched := sorted(counts.keys() ^ baseline.keys()):
        print(f"{path.name} is out of date for {', '.join(unmatched)}: run ./dev baselines")
    return all(verdicts)


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="bench/guard",
        description=f"Fails if a kernel takes {TOLERANCE:.0%} more instructions than its baseline.")
    parser.add_argument("build", type=Path, help="a build folder with the target `kernels` built")
    parser.add_argument("--update", action="store_true", help="make these counts the baseline")
    parser.add_argument("--add", action="store_true",
                        help="give new kernels a baseline, forget removed ones, and keep the rest")
    options = parser.parse_args(words)
    try:
        return 0 if _guard(options.build, options.update, options.add) else 1
    except (Failure, OSError) as cause:
        print(f"guard: {cause}", file=sys.stderr)
        return 2
