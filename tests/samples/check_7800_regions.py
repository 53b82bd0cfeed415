#!/usr/bin/python3
"""Counts the known pages of graphics that `a78` finds unaided in real cartridges.

usage: check_7800_regions.py RETRODEC, with RETRODEC_SAMPLES naming the folder that holds samples/
"""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PAGE = 256
PAGES_WANTED = 855
SKIPPED = 77


def pages_of(runs):
    """The pages of (first, count) pairs."""
    return {page for first, count in runs for page in range(first, first + count)}


def found_pages(retrodec, cartridge):
    with tempfile.TemporaryDirectory() as out:
        subprocess.run([retrodec, "decode", cartridge, "-o", out, "--no-cache", "--quiet"],
                       check=True)
        regions = json.loads(Path(out, cartridge.name, "regions.json").read_text())["regions"]
    return pages_of((region["offset"] // PAGE, region["size"] // PAGE) for region in regions)


def check_regions(retrodec, folder):
    """Only a listing names all graphics, so only there can a found page be called wrong."""
    known = found = stray = 0
    for name, truth in json.loads((folder / "graphics-truth.json").read_text()).items():
        if "pages" not in truth:
            continue  # its graphics are linear
        graphics = pages_of((first, last - first + 1) for first, last in truth["pages"])
        marked = found_pages(retrodec, folder / name)
        known += len(graphics)
        found += len(graphics & marked)
        if truth["source"] == "listing":
            blocks = ((block["offset"] // PAGE, block["height"]) for block in truth["blocks"])
            stray += len(marked - pages_of(blocks))
    print(f"{found} of {known} pages found; {stray} marked outside the listed blocks")
    return found >= PAGES_WANTED and stray == 0


def check_strangers(retrodec, folder):
    run = subprocess.run([retrodec, "identify", "--json", folder], capture_output=True, text=True)
    formats = [json.loads(line)["format"] for line in run.stdout.splitlines()]
    print(f"{formats.count(None)} of {len(formats)} Atari 2600 images stay unknown")
    print(run.stderr, end="")
    return set(formats) == {None} and "failed" not in run.stderr


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if not os.environ.get("RETRODEC_SAMPLES"):
        print("skipped: RETRODEC_SAMPLES is not set")
        return SKIPPED
    folder = Path(os.environ["RETRODEC_SAMPLES"], "samples", "atari7800")
    results = [check_regions(sys.argv[1], folder),
               check_strangers(sys.argv[1], folder / "not-7800")]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
