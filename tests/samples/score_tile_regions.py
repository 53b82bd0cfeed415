#!/usr/bin/python3
"""Scores the tiles that `gb-rom` and `nes-rom` find unaided, and fails if a goal is missed.

usage: score_tile_regions.py RETRODEC TRUTH.json ROMS

TRUTH.json lists {"file": {"repo", "path"}, "layout", "source", "ranges"}, and the folder ROMS has
each file as REPO/PATH. Bytes are counted, except aligned 16 that are all equal.
"""
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import tile_truth
from tile_truth import TILE, Rom

# Each figure is one count of bytes over another.
FIGURES = {"precision": ("found", "marked"), "recall": ("found", "known"),
           "marked": ("marked", "all"), "start": ("aligned", "found")}
GOALS = {
    "gb assets": {"precision": (0.88, 1.0), "recall": (0.85, 1.0), "start": (0.75, 1.0)},
    "nes assets": {"precision": (0.90, 1.0), "recall": (0.75, 1.0), "start": (0.75, 1.0)},
    "gb trace": {"recall": (0.91, 1.0), "marked": (0.0, 0.23)},
}


def found_ranges(retrodec: str, rom: Rom) -> list[tuple[int, int]]:
    with tempfile.TemporaryDirectory() as out:
        subprocess.run([retrodec, "decode", rom.path, "-o", out, "--no-cache", "--no-render",
                        "--quiet"], check=True)
        regions = json.loads(Path(out, rom.path.name, "regions.json").read_text())["regions"]
    return [(region["offset"], region["offset"] + region["size"]) for region in regions]


def phases(ranges: list[tuple[int, int]], counted: set[int]) -> dict[int, int]:
    """Each byte's offset, with the start of its range modulo 16."""
    return {offset: start % TILE for start, end in ranges for offset in range(start, end)
            if offset // TILE in counted}


def count_bytes(rom: Rom, ranges: list[tuple[int, int]]) -> Counter[str]:
    image = rom.image()
    counted = {number for number in range(len(image) // TILE)
               if len(set(image[TILE * number:TILE * (number + 1)])) > 1}
    known, marked = phases(rom.ranges, counted), phases(ranges, counted)
    return Counter(all=TILE * len(counted), known=len(known), marked=len(marked), roms=1,
                   found=len(known.keys() & marked.keys()),
                   aligned=len(known.items() & marked.items()))


def report(name: str, counts: Counter[str]) -> bool:
    figures = {figure: counts[part] / max(counts[whole], 1)
               for figure, (part, whole) in FIGURES.items()}
    if "trace" in name:
        del figures["precision"]  # a trace misses most tiles
    missed = [figure for figure, (least, most) in GOALS.get(name, {}).items()
              if not least <= figures[figure] <= most]
    print(f"{name}: {counts['roms']} ROMs",
          *(f"{key} {value:.3f}" for key, value in figures.items()),
          *(f"MISSED {figure}" for figure in missed), sep=", ")
    return not missed


def main() -> int:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    sets: dict[str, Counter[str]] = {name: Counter() for name in [*GOALS, "gb trace, held out"]}
    for rom in tile_truth.load(Path(sys.argv[2]), Path(sys.argv[3])):
        counts = count_bytes(rom, found_ranges(sys.argv[1], rom))
        sets[f"{rom.layout} {rom.source}"] += counts
        if rom.source == "trace" and not rom.is_fitted:
            sets["gb trace, held out"] += counts
    return int(not all([report(name, counts) for name, counts in sets.items()]))


if __name__ == "__main__":
    sys.exit(main())
