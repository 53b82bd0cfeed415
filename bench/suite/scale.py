"""How time and memory grow with the number of files, all in one folder and with the cache on."""
from collections.abc import Iterator

from . import inputs
from .race import Contestant, race
from .rig import Rig, read_manifest, require
from .row import MIB, Goal, Row, compare

FEW, MANY = 10_000, 100_000


def _contestant(rig: Rig, count: int) -> Contestant:
    folder, cache = rig.scratch / f"{count}-sounds", rig.scratch / "cache"
    inputs.write_small_sounds(folder, count, 500, 4000)
    return Contestant(rig.decode(folder, "-j2", cache=cache), [rig.output, cache])


def measure(rig: Rig) -> Iterator[Row]:
    contestants = [_contestant(rig, FEW), _contestant(rig, MANY)]
    peak = contestants[-1].peak_memory(rig.scratch / "peak")
    require(sum(line["status"] == "ok" for line in read_manifest(rig.output)) == MANY,
            "not every file was decoded")
    few, many = race(contestants, 3)
    yield compare(f"{MANY:,} small VOC files, cold cache", many, f"{FEW:,} of them", few,
                  Goal(at_most=12))
    yield Row(f"{MANY:,} small VOC files: largest process", "MiB", peak / MIB,
              goal=Goal(at_most=128))
