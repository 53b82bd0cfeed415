"""The hot loops, which time themselves: see bench/kernel.h."""
import json
from collections.abc import Iterator
from fnmatch import fnmatch
from typing import Any

from .rig import Rig, kernel_programs, output_of
from .row import Goal, Row

# The real files that a family's program measures in place of its own input.
REAL_FILES = {"jazz": "BLOCKS.[0-9]*"}

# A pattern of kernels, what they are held against, and the least ratio.
GOALS = [("jazz-rle", "baseline", 2),
         ("oracle-dictionary", "baseline", 2.5),
         ("maria-*", "memcpy", 1 / 2),
         ("tiles-*", "memcpy", 1 / 2),
         ("carve-scan", "memcpy", 1 / 3)]
RIVAL_NAMES = {"baseline": "the plain decoder", "memcpy": "`memcpy`"}


def _row(speeds: Any, is_real: bool) -> Row:
    rival, goal = next(((rival, Goal(least)) for pattern, rival, least in GOALS
                        if fnmatch(speeds["kernel"], pattern)), ("baseline", None))
    work = f"Kernel `{speeds['kernel']}`" + (", real files" if is_real else "")
    return Row(work, "MB/s", speeds["ours"], RIVAL_NAMES[rival], speeds[rival],
               ratio=speeds["ours"] / speeds[rival], goal=goal, limit=speeds["memcpy"])


def measure(rig: Rig) -> Iterator[Row]:
    rows = []
    for family, program in kernel_programs(rig.build).items():
        files = rig.find_samples(REAL_FILES[family]) if family in REAL_FILES else []
        lines = output_of([program, *files]).splitlines()
        rows += [_row(json.loads(line), bool(files)) for line in lines]
    yield from sorted(rows, key=lambda row: row.goal is None)
