"""How time and memory grow with the number of files, all in one folder and with the cache on."""
from collections.abc import Iterator

from . import inputs
from .race import Contestant, Gauge, race
from .rig import Rig, read_manifest, require
from .row import Goal, Row, compare

FEW, MANY = 10_000, 100_000


def _contestant(rig: Rig, gauge: Gauge, count: int) -> Contestant:
    folder, cache = rig.scratch / f"{count}-sounds", rig.scratch / "cache"
    inputs.write_small_sounds(folder, count, 500, 4000)
    return Contestant(gauge.around(rig.decode(folder, "-j2", cache=cache)), [rig.output, cache])


def measure(rig: Rig) -> Iterator[Row]:
    gauge = Gauge(rig.scratch / "peaks")
    few, many = race([_contestant(rig, gauge, FEW), _contestant(rig, gauge, MANY)], 3)
    require(sum(line["status"] == "ok" for line in read_manifest(rig.output)) == MANY,
            "not every file was decoded")
    yield compare(f"{MANY:,} small VOC files, cold cache", many, f"{FEW:,} of them", few,
                  Goal(at_most=12))
    yield Row(f"{MANY:,} small VOC files: largest process", "MiB", gauge.peak_mib(),
              goal=Goal(at_most=128))
