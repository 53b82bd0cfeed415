"""Fills a workspace from corpus/, from our encoders and from a user's files."""
import hashlib
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import packs
from .build import CORES, ROOT, Build, Target
from .findings import culprit
from .process import Argument, Failure, output_of, printable, run
from .workspace import Workspace, add_input, emptied, files_in

# Detection and carving look at little of a file, and are quicker on small ones.
GENERAL_SEED_MAX = 32 * 1024
IMPORT_MAX = 4 * 1024 * 1024
ARGUMENTS_AT_ONCE = 2000


@dataclass(frozen=True)
class Sample:
    format: str
    path: Path
    options: str = ""


def _encoded(build: Build, family: str, folder: Path) -> Iterator[Sample]:
    """A plugin from outside has no encoders here."""
    if build.seed_maker(family).exists():
        for line in output_of(build.seed_maker(family), folder, "--seeds").splitlines():
            format_id, path, options = line.split("\t")
            yield Sample(format_id, folder / path, options)


def _add_bundles(build: Build, samples: list[Sample], target: Target, folder: Path) -> None:
    """The files beside a sample may be its companions. Detection and carving need none."""
    arguments: list[Argument] = []
    for sample in samples:
        neighbours = [path for path in (files_in(sample.path.parent) if target.format else [])
                      if path != sample.path and path.stat().st_size <= IMPORT_MAX]
        arguments += [sample.options, sample.path, *neighbours, "--"]
        if len(arguments) > ARGUMENTS_AT_ONCE or sample is samples[-1]:
            outcome = run(build.replay, "--bundle", target.name, folder, *arguments)
            if outcome.status != 0:
                path, report = culprit([each.path for each in samples], outcome)
                raise Failure(printable(f"{target.name} fails on the seed {path}:\n{report}"))
            arguments = []


def _suits(sample: Sample, target: Target) -> bool:
    if target.family == "all":
        return sample.path.stat().st_size <= GENERAL_SEED_MAX
    return sample.format == target.format


def _add_samples(build: Build, samples: list[Sample], targets: list[Target],
                 folder_of: Callable[[Target], Path]) -> None:
    def add_to(target: Target) -> None:
        suited = [sample for sample in samples if _suits(sample, target)]
        if target.takes_bundles:
            _add_bundles(build, suited, target, folder_of(target))
        else:
            for sample in suited:
                add_input(folder_of(target), sample.path.read_bytes())

    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(add_to, targets))


def _samples_of(build: Build, work: Workspace, family: str) -> tuple[list[Sample], list[Sample]]:
    """The family's files in corpus/, and the variants that are made only for the fuzzers."""
    folder = work.scratch(f"{family}.seeds")
    committed, variants = [], []
    for sample in _encoded(build, family, folder):
        path = ROOT / "corpus" / family / sample.path.relative_to(folder)
        if path.exists():
            committed.append(Sample(sample.format, path, sample.options))
        else:
            variants.append(sample)
    return committed, variants


def _make_afresh(build: Build, work: Workspace, targets: list[Target]) -> None:
    for target in targets:
        shutil.rmtree(work.committed(target))
        shutil.rmtree(work.seeds(target))
        if target.brings_seeds:
            output_of(build.replay, "--seeds", target.name, work.seeds(target))
    wanted = {target.family for target in targets}
    committed, variants = [], []
    for family in sorted({target.family for target in build.targets()}):
        if wanted & {family, "all"}:
            more_committed, more_variants = _samples_of(build, work, family)
            committed += more_committed
            variants += more_variants
    _add_samples(build, committed, targets, work.committed)
    _add_samples(build, variants, targets, work.seeds)
    for target, data in packs.committed_inputs(targets):
        add_input(work.committed(target), data)


def _fingerprint(build: Build) -> str:
    """Changes with anything that the committed inputs and the seeds are made from or by."""
    programs = [build.replay, *(build.seed_maker(target.family) for target in build.targets())]
    paths = {*programs, *(ROOT / "corpus").rglob("*"), *packs.PACKS.rglob("*"),
             *Path(__file__).parent.glob("*.py")}
    times = [(path, path.stat().st_mtime_ns) for path in sorted(paths) if path.is_file()]
    return hashlib.sha1(repr(times).encode()).hexdigest()


def prepare(build: Build, work: Workspace, targets: list[Target]) -> None:
    """Brings the committed inputs and the seeds up to date."""
    work.claim()
    fingerprint = _fingerprint(build)
    stale = [target for target in targets if not (work.stamps(target) / fingerprint).exists()]
    for target in stale:
        emptied(work.stamps(target))
    _make_afresh(build, work, stale)
    for target in stale:
        (work.stamps(target) / fingerprint).touch()


def import_folder(build: Build, work: Workspace, targets: list[Target], folder: Path) -> None:
    """Gives each file that is recognised to its format's targets."""
    if not folder.is_dir():
        raise Failure(f"{folder} is not a folder")
    work.import_mark.touch()
    paths = [path for path in sorted(folder.rglob("*"))
             if path.is_file() and path.stat().st_size <= IMPORT_MAX]
    formats: list[str] = []
    for start in range(0, len(paths), ARGUMENTS_AT_ONCE):
        batch = paths[start:start + ARGUMENTS_AT_ONCE]
        formats += output_of(build.replay, "--identify", *batch).splitlines()
    known = [Sample(format_id, path) for format_id, path in zip(formats, paths) if format_id]
    _add_samples(build, known, targets, work.corpus)
    print(f"imported {len(known)} of {len(paths)} files from {folder}")
