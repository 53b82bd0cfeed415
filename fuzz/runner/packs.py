"""fuzz/corpus: what past campaigns found, and the inputs of faults that were fixed."""
import io
import lzma
import tarfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from .build import CORES, ROOT, Build, Target
from .process import Failure, output_of
from .workspace import Workspace, files_in, made

PACKS = ROOT / "fuzz/corpus"
REGRESSIONS = PACKS / "regressions"

# Large enough for the mutants of a cartridge to share their filler.
XZ_PRESET = 9
SIZE_MAX = 8 * 1024 * 1024


def _read_pack(family: str) -> Iterator[tuple[str, bytes]]:
    path = PACKS / f"{family}.tar.xz"
    if path.exists():
        with tarfile.open(path) as pack:
            for member in pack:
                contents = pack.extractfile(member)
                if contents is not None:
                    yield member.name, contents.read()


def _write_pack(family: str, members: dict[str, bytes]) -> None:
    """The same members always give the same bytes."""
    with (lzma.open(made(PACKS) / f"{family}.tar.xz", "wb", preset=XZ_PRESET) as packed,
          tarfile.open(fileobj=packed, mode="w") as pack):
        for name, data in members.items():
            header = tarfile.TarInfo(name)
            header.size = len(data)
            pack.addfile(header, io.BytesIO(data))


def committed_inputs(targets: list[Target]) -> Iterator[tuple[Target, bytes]]:
    by_name = {target.name: target for target in targets}
    for family in sorted({target.family for target in targets}):
        for name, data in _read_pack(family):
            target = by_name.get(name.partition("/")[0])
            if target is not None:
                yield target, data
    for target in targets:
        for path in files_in(REGRESSIONS / target.name):
            yield target, path.read_bytes()


def _distil(build: Build, work: Workspace, target: Target) -> list[bytes]:
    """Few and small inputs that reach every edge which any of the target's inputs does."""
    kept = work.scratch(target.name)
    crashes = work.scratch(f"{target.name}.merge")
    output_of(build.fuzzer, "-set_cover_merge=1", "-use_counters=0", "-detect_leaks=0",
              f"-max_len={SIZE_MAX}", f"-artifact_prefix={crashes}/", kept, *work.inputs(target),
              env=target.environment)
    if failed := [path for path in files_in(crashes) if not path.name.startswith("slow-unit")]:
        raise Failure(f"{target.name} fails on {failed[0]}, which distilling would drop")
    inputs = [path.read_bytes() for path in files_in(kept)]
    return sorted(inputs, key=lambda data: (len(data), data))


def keep(build: Build, work: Workspace, targets: list[Target]) -> None:
    """Replaces these targets' share of the packs."""
    if work.import_mark.exists():
        raise Failure(f"{work.folder} holds imported files and their descendants, "
                      "which are not ours to commit")
    for family in sorted({target.family for target in targets}):
        renewed = [target for target in targets if target.family == family]
        others = {target.name for target in build.targets() if target not in renewed}
        members = {name: data for name, data in _read_pack(family)
                   if name.partition("/")[0] in others}
        with ThreadPoolExecutor(CORES) as pool:
            distilled = list(pool.map(lambda target: _distil(build, work, target), renewed))
        for target, inputs in zip(renewed, distilled):
            for number, data in enumerate(inputs):
                members[f"{target.name}/{number:04}"] = data
        _write_pack(family, dict(sorted(members.items())))
        print(f"{family}: {len(members)} inputs", flush=True)
