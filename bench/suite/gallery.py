"""How long the gallery of a large collection takes to open, in headless Chromium."""
import importlib
import json
import shutil
import statistics
import sys
from collections.abc import Iterator
from typing import Any

from .rig import PROJECT, Rig, output_of, read_manifest, remove, require
from .row import Goal, Row

ARTIFACTS = 200_000
GAMES = 100
ROUNDS = 5
LOADED = "performance.getEntriesByType('navigation')[0].loadEventEnd"


def _start_chromium(rig: Rig) -> Any:
    sys.path.insert(0, str(PROJECT / "tests/e2e"))
    browser = importlib.import_module("browser")
    require(browser.CHROMIUM is not None, "there is no chromium")
    return browser.Chromium(rig.scratch / "profile")


def _make_gallery(rig: Rig, in_a_file: int) -> None:
    """The files of a game share their pictures, since the page loads only those in sight."""
    remove(rig.output)
    output_of(rig.decode(next((PROJECT / "corpus").glob("dos/*.PCX"))))
    model = read_manifest(rig.output)[0]
    names = [f"sprites/{number:04}.png" for number in range(in_a_file)]
    games = [f"shelf/Game number {number}" for number in range(GAMES)]
    for game in games:
        (rig.output / game / "DATA/sprites").mkdir(parents=True)
        for name in names:
            shutil.copy(rig.output / model["output"] / "image.png",
                        rig.output / game / "DATA" / name)
    with (rig.output / "manifest.jsonl").open("w") as manifest:
        for game in games:
            for number in range(ARTIFACTS // GAMES // in_a_file):
                print(json.dumps({**model, "path": f"{game}/FILE{number}.DAT", "game": game,
                                  "output": f"{game}/DATA", "artifacts": names}), file=manifest)
    output_of([rig.retrodec, "gallery", rig.output])


def _time_to_open(rig: Rig, chromium: Any) -> float:
    chromium.open(rig.output / "index.html")
    chromium.wait_for(LOADED)
    require(chromium.value("$('#kinds [value=picture]').textContent") == f"Pictures {ARTIFACTS:,}"
            and chromium.value("$('.cover img').naturalWidth") > 0, "the gallery is not whole")
    return float(chromium.value(LOADED))


def measure(rig: Rig) -> Iterator[Row]:
    chromium = _start_chromium(rig)
    try:
        chromium.resize(1280, 800)
        for in_a_file in (20, 1):
            _make_gallery(rig, in_a_file)
            times = [_time_to_open(rig, chromium) for _ in range(ROUNDS)]
            yield Row(f"Opening a gallery of {ARTIFACTS:,} artifacts from "
                      f"{ARTIFACTS // in_a_file:,} files", "ms", statistics.median(times),
                      goal=Goal(at_most=1000))
    finally:
        chromium.close()
