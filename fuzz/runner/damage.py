"""Cuts and corrupts files at seeded places. None may crash or hang retrodec, and a cut one that has
lost content may stay `ok` only in a format of cannot-tell.txt."""
import argparse
import json
import random
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .build import ROOT
from .decoding import Job, Result, decode_all
from .process import Failure, printable

CANNOT_TELL = ROOT / "fuzz/cannot-tell.txt"
EDGE = 64  # headers and last records lie within so many bytes of an end
PADDING = b"\x00\x1a"
BATCH_SIZE = 64 << 20  # of the variants that are on disk at once
FAULTS = ("crashed", "hung", "lost content and stayed ok")
CRASHED, HUNG, HIDDEN = FAULTS


@dataclass(frozen=True)
class Variant:
    original: Job
    whole: Result
    flags: tuple[str, ...]
    size: int  # what is left after a cut
    changes: tuple[tuple[int, int], ...] = ()  # places, and the bits to turn over there

    def data(self) -> bytes:
        data = bytearray(self.original.path.read_bytes()[:self.size])
        for place, bits in self.changes:
            data[place] ^= bits
        return bytes(data)

    def __str__(self) -> str:
        changes = ", ".join(f"byte {place} ^ {bits:#04x}" for place, bits in self.changes)
        damage = changes or f"{self.size} bytes"
        return " ".join([str(self.original.path), *self.flags, f"({damage})"])


def _without_playing(flags: list[str]) -> tuple[str, ...]:
    """Playing one song would take as long as a thousand other jobs."""
    dropped = {at + step for at, flag in enumerate(flags) if flag.startswith("music=")
               for step in (-1, 0)}
    return tuple(flag for at, flag in enumerate(flags) if at not in dropped)


def find_jobs(folder: Path, lists: list[Path]) -> list[Job]:
    """Every file, with each set of flags that a list has for it or else with none."""
    listed = {Job((path.parent / case["input"]).resolve(), _without_playing(case["args"]))
              for path in lists for case in map(json.loads, path.read_bytes().splitlines())}
    others = set(folder.resolve().rglob("*")) - {job.path for job in listed}
    jobs = (job for job in [*listed, *map(Job, others)] if job.path.is_file())
    return sorted(jobs, key=lambda job: (job.path, job.flags))


def _pick_place(chance: random.Random, size: int) -> int:
    near_edge = chance.randrange(min(size, EDGE))
    anywhere = chance.randrange(size)
    return chance.choice([near_edge, size - 1 - near_edge, anywhere, anywhere])


def _variants_of(job: Job, whole: Result, places: int, seed: int) -> Iterator[Variant]:
    """Half of them have their format forced, since detection would refuse many unread."""
    size = job.path.stat().st_size
    chance = random.Random(f"{seed} {job.path.name} {size} {job.flags}")
    may_force = whole.status == "ok" and whole.format != "archive" and "--format" not in job.flags
    forced = ("--format", str(whole.format)) if may_force else ()
    for _ in range(places if size > 1 else 0):
        flags = job.flags + chance.choice([(), forced])
        yield Variant(job, whole, flags, 1 + _pick_place(chance, size - 1))
        changes = tuple((_pick_place(chance, size), chance.randrange(1, 256))
                        for _ in range(chance.choice([1, 4])))
        yield Variant(job, whole, flags, size, changes)


def _lay_out(variant: Variant, folder: Path) -> Job:
    """In a folder of its own, with the files that the whole one had used."""
    original = variant.original.path
    folder.mkdir(parents=True)
    (folder / original.name).write_bytes(variant.data())
    for name in {Path(name).parts[0] for name in variant.whole.companions} - {original.name}:
        if (original.parent / name).is_file():
            (folder / name).symlink_to(original.parent / name)
    return Job(folder / original.name, variant.flags)


def _has_lost_content(cut: Variant, result: Result) -> bool:
    """A song or a saved game may give only facts, and then any of its bytes counts."""
    if cut.whole.content:
        return result.content != cut.whole.content
    return cut.original.path.read_bytes()[cut.size:].strip(PADDING) != b""


def _subject(variant: Variant, result: Result) -> str:
    """The format, as cannot-tell.txt would name it."""
    if result.format != variant.whole.format:
        return f"{variant.whole.format}>{result.format}"
    return "/".join(filter(None, [result.format, result.kind]))


def judge(variant: Variant, result: Result, cannot_tell: set[str]) -> str:
    if result.error in ("crash", "timeout"):
        return CRASHED if result.error == "crash" else HUNG
    if result.status != "ok":
        return "unknown" if result.status == "unknown" else "reported as damaged"
    if variant.changes or variant.whole.status != "ok":
        return "ok, and not compared"
    if not _has_lost_content(variant, result):
        return "ok, with all its content"
    names = {_subject(variant, result)}
    if result.format == variant.whole.format:
        names |= {str(result.format), f"{result.format}:{variant.original.path.name}"}
    else:
        names.add(f"*>{result.format}")
    return "ok, in a format that cannot tell" if cannot_tell & names else HIDDEN


def _in_batches(variants: list[Variant]) -> Iterator[list[Variant]]:
    batch: list[Variant] = []
    size = 0
    for variant in sorted(variants, key=lambda each: each.flags):
        batch.append(variant)
        size += variant.size
        if size >= BATCH_SIZE:
            yield batch
            batch, size = [], 0
    yield batch


def try_variants(program: Path, jobs: list[Job], places: int,
                 seed: int) -> Iterator[tuple[Variant, Result]]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        wholes = decode_all(program, jobs, scratch)
        variants = [each for job in jobs for each in _variants_of(job, wholes[job], places, seed)]
        for batch in _in_batches(variants):
            damaged = [_lay_out(each, scratch / f"in/{at}") for at, each in enumerate(batch)]
            results = decode_all(program, damaged, scratch)
            yield from zip(batch, (results[job] for job in damaged))
            shutil.rmtree(scratch / "in", ignore_errors=True)


def read_cannot_tell(path: Path) -> set[str]:
    lines = (line.split() for line in path.read_text().splitlines())
    return {words[0] for words in lines if words and words[0] != "#"}


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="fuzz/damage", description=__doc__)
    parser.add_argument("folder", type=Path, help="whole files, which are only read")
    parser.add_argument("--cases", type=Path, nargs="+", default=[], metavar="FILE",
                        help='JSON lines that give an "input", relative to FILE, its "args"')
    parser.add_argument("--places", type=int, default=4,
                        help="cuts of each file, and as many corruptions (default: 4)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--retrodec", type=Path, default=ROOT / "build/bin/retrodec")
    parser.add_argument("--cannot-tell", type=Path, default=CANNOT_TELL, metavar="FILE")
    return parser.parse_args(arguments)


def _check(options: argparse.Namespace) -> bool:
    jobs = find_jobs(options.folder, options.cases)
    if not jobs:
        raise Failure(f"{options.folder} holds no files")
    cannot_tell = read_cannot_tell(options.cannot_tell)
    counts: Counter[tuple[str, str]] = Counter()
    for variant, result in try_variants(options.retrodec, jobs, options.places, options.seed):
        verdict = judge(variant, result, cannot_tell)
        counts["corrupted" if variant.changes else "cut", verdict] += 1
        if verdict in FAULTS:
            print(printable(f"{_subject(variant, result)}: {verdict}: {variant}"))
    print(f"{len(jobs):7} files, counted once for each set of flags")
    for (damage, verdict), count in sorted(counts.items()):
        print(f"{count:7} {damage}: {verdict}")
    return not any(verdict in FAULTS for _, verdict in counts)


def main(arguments: list[str]) -> int:
    try:
        return 0 if _check(_parse(arguments)) else 1
    except (Failure, OSError) as failure:
        print(f"fuzz/damage: {failure}", file=sys.stderr)
        return 2
