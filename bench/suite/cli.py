"""The command line of bench/run."""
import argparse
import json
import os
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from . import (animations, collection, dats, doom, gallery, kernels, old_archives, pages, peers,
               scale, service, shelf, songs, sounds, stills, text_art)
from .rig import PROJECT, Failure, Rig
from .row import Row, table

PARTS = {"peers": peers.measure, "collection": collection.measure, "scale": scale.measure,
         "daemon": service.measure, "kernels": kernels.measure, "archives": old_archives.measure,
         "animations": animations.measure, "stills": stills.measure, "textart": text_art.measure,
         "songs": songs.measure, "sounds": sounds.measure,
         "doom": doom.measure, "dats": dats.measure, "gallery": gallery.measure,
         "shelf": shelf.measure}


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return Path(text).resolve()


def _default_samples() -> Path | None:
    """The variable names the folder that holds samples/, as it does for the tests."""
    given = os.environ.get("RETRODEC_SAMPLES")
    return Path(given, "samples").resolve() if given else None


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev bench", description="Measures retrodec beside its peers, and prints a table.",
        epilog="Exit status: 0 if every goal is met, 1 if one is not, 2 if a measurement failed.")
    parser.add_argument("folder", nargs="?", type=_folder, default=_default_samples(),
                        help="real files to use where they fit, in place of inputs made from the "
                             "corpus (default: $RETRODEC_SAMPLES/samples)")
    parser.add_argument("--shelf", type=_folder, metavar="DIR",
                        help="a shelf of games, for the rows that need one; the row beside deark "
                             "also needs that on the PATH")
    parser.add_argument("--only", action="append", choices=PARTS,
                        help="measure this part; may be repeated")
    parser.add_argument("--json", action="store_true", help="print JSON instead of the table")
    parser.add_argument("--write-docs", action="store_true",
                        help="also put the figures in docs/performance.md and README.md")
    parser.add_argument("--scratch", type=_folder, default="/dev/shm", metavar="DIR",
                        help="where to work; it needs 2 GB (default: %(default)s)")
    parser.add_argument("--build", type=_folder, default=PROJECT / "build", metavar="DIR",
                        help="the build to measure (default: build)")
    options = parser.parse_args(words)
    if options.shelf is None and (options.write_docs or "shelf" in (options.only or [])):
        parser.error("that needs --shelf")
    if options.only and options.write_docs:
        parser.error("--write-docs needs every part")
    return options


def _measure(options: argparse.Namespace) -> list[Row]:
    rows = []
    for part in options.only or PARTS:
        with tempfile.TemporaryDirectory(prefix="retrodec-", dir=options.scratch) as scratch:
            rig = Rig(options.build, Path(scratch), options.folder, options.shelf)
            for row in PARTS[part](rig):
                print(f"measured: {row.work}", file=sys.stderr)
                rows.append(row)
    return rows


def main(words: list[str]) -> int:
    options = _parse(words)
    try:
        machine = pages.describe_machine(options.build, options.scratch)
        ticks = pages.processor_ticks()
        rows = _measure(options)
        machine += f" {pages.describe_steal(ticks)}"
        if options.json:
            results = [{**asdict(row), "falls_short": row.falls_short} for row in rows]
            print(json.dumps({"machine": machine, "rows": results}, indent=2))
        else:
            print(f"{machine}\n\n{table(rows)}")
        if options.write_docs:
            pages.write_docs(machine, rows)
    except (Failure, OSError) as cause:
        print(f"bench: {cause}", file=sys.stderr)
        return 2
    return int(any(row.falls_short for row in rows))
