"""Fills a workspace from corpus/, from our encoders and from a user's files."""
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from . import packs
from .build import ROOT, Build, Target
from .process import Failure, output_of
from .workspace import Workspace, add_input, files_in

# Detection and carving look at little of a file, and are quicker on small ones.
GENERAL_SEED_MAX = 32 * 1024
IMPORT_MAX = 4 * 1024 * 1024


@dataclass(frozen=True)
class Sample:
    format: str
    path: Path
    options: str = ""


def _encoded(build: Build, family: str, folder: Path, *flags: str) -> Iterator[Sample]:
    """A plugin from outside has no encoders here."""
    if build.seed_maker(family).exists():
        for line in output_of(build.seed_maker(family), folder, *flags).splitlines():
            format_id, path, options = line.split("\t")
            yield Sample(format_id, folder / path, options)


def _add_sample(build: Build, sample: Sample, target: Target, folder: Path) -> None:
    if target.takes_bundles:
        neighbours = [path for path in files_in(sample.path.parent)
                      if path != sample.path and path.stat().st_size <= IMPORT_MAX]
        output_of(build.replay, "--bundle", target.name, folder, sample.options, sample.path,
                  *neighbours)
    else:
        add_input(folder, sample.path.read_bytes())


def _add_samples(build: Build, samples: list[Sample], targets: list[Target],
                 folder_of: Callable[[Target], Path]) -> None:
    for target in targets:
        for sample in samples:
            suits_all = target.family == "all" and sample.path.stat().st_size <= GENERAL_SEED_MAX
            if sample.format == target.format or suits_all:
                _add_sample(build, sample, target, folder_of(target))


def prepare(build: Build, work: Workspace, targets: list[Target]) -> None:
    """Makes the committed inputs and the seeds afresh."""
    work.claim()
    for target in targets:
        shutil.rmtree(work.committed(target))
        shutil.rmtree(work.seeds(target))
        output_of(build.replay, "--seeds", target.name, work.seeds(target))
    for family in sorted({target.family for target in build.targets()}):
        takers = [target for target in targets if target.family in (family, "all")]
        if not takers:
            continue
        listed, everything = work.scratch("listed"), work.scratch("everything")
        names = {sample.path.relative_to(listed) for sample in _encoded(build, family, listed)}
        committed, others = [], []
        for sample in _encoded(build, family, everything, "--seeds"):
            name = sample.path.relative_to(everything)
            if name in names:
                path = ROOT / "corpus" / family / name
                committed.append(Sample(sample.format, path, sample.options))
            else:
                others.append(sample)
        _add_samples(build, committed, takers, work.committed)
        _add_samples(build, others, [taker for taker in takers if taker.format], work.seeds)
    for target, data in packs.committed_inputs(targets):
        add_input(work.committed(target), data)


def import_folder(build: Build, work: Workspace, targets: list[Target], folder: Path) -> None:
    """Gives each file that is recognised to its format's targets."""
    if not folder.is_dir():
        raise Failure(f"{folder} is not a folder")
    work.import_mark.touch()
    samples = [Sample(output_of(build.replay, "--identify", path).strip(), path)
               for path in sorted(folder.rglob("*"))
               if path.is_file() and path.stat().st_size <= IMPORT_MAX]
    known = [sample for sample in samples if sample.format]
    _add_samples(build, known, targets, work.corpus)
    print(f"imported {len(known)} of {len(samples)} files from {folder}")
