"""Runs over whole folders: what cores, the sandbox and the cache each change."""
import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from .race import Contestant, Gauge, race
from .rig import CORPUS, Rig, read_manifest, remove, require
from .row import Goal, Row, compare

DAMAGE_TOO = (0, 1)  # the exit statuses of a run that went through


def _fingerprint(output: Path) -> dict[Path, bytes]:
    artifacts = (path for path in output.rglob("*") if path.is_file() and path.parent != output)
    return {path: hashlib.sha256(path.read_bytes()).digest() for path in artifacts}


def require_same_output(rig: Rig, contestants: Sequence[Contestant]) -> None:
    outputs = []
    for contestant in contestants:
        contestant.rehearse()
        outputs.append(_fingerprint(rig.output))
    require(len(outputs[0]) > 0, "nothing in the folder can be decoded")
    require(all(output == outputs[0] for output in outputs), "the runs give different artifacts")


def _all_files(rig: Rig) -> Iterator[Row]:
    folder = rig.bring(rig.samples or CORPUS)
    contestants = [Contestant(rig.decode(folder, *options), [rig.output], DAMAGE_TOO)
                   for options in (["-j2"], ["-j1"], ["-j1", "--no-sandbox"])]
    require_same_output(rig, contestants)
    count = sum(path.is_file() for path in folder.rglob("*"))
    name = f"All {count:,} {'samples' if rig.samples else 'files of the corpus'}"
    two, one, in_process = race(contestants, 5)
    yield compare(f"{name}, `-j2`", two, "`-j1`", one, Goal(1.7))
    yield compare(f"{name}, `-j1`", one, "`--no-sandbox`", in_process, Goal(0.9))
    cache, gauge = rig.scratch / "cache", Gauge(rig.scratch / "peaks")
    command = gauge.around(rig.decode(folder, "-j2", "--carve", cache=cache))
    for _ in ("cold", "warm"):
        Contestant(command, [rig.output], DAMAGE_TOO).rehearse()
    yield Row(f"{name}, `-j2 --carve`, cached: largest process", "MiB", gauge.peak_mib(),
              goal=Goal(at_most=64))
    remove(cache)
    remove(folder)


def _warm_cache(rig: Rig) -> Row:
    real = [path for path in rig.find_samples("jazz/shareware") if path.is_dir()]
    folder = rig.bring(real[0] if real else CORPUS / "jazz")
    cache = rig.scratch / "cache"
    command = rig.decode(folder, "-j1", cache=cache)
    contestants = [Contestant(command, [rig.output, cache], DAMAGE_TOO),
                   Contestant(command, [rig.output], DAMAGE_TOO)]
    require_same_output(rig, contestants)
    require(all(line["cached"] for line in read_manifest(rig.output)), "the warm run missed")
    cold, warm = race(contestants, 11)
    name = "Shareware Jazz Jackrabbit" if real else "The Jazz files of the corpus"
    return compare(f"{name}, warm cache, `-j1`", warm, "a cold cache", cold, Goal(2))


def measure(rig: Rig) -> Iterator[Row]:
    yield from _all_files(rig)
    yield _warm_cache(rig)
