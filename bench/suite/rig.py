"""What every measurement has to work with."""
import json
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]
CORPUS = PROJECT / "corpus"

Command = Sequence[str | Path]


class Failure(Exception):
    """A measurement could not be made, or a program's output was wrong."""


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)


def output_of(command: Command, given: bytes = b"", statuses: Sequence[int] = (0,)) -> bytes:
    done = subprocess.run(command, input=given, capture_output=True)
    require(done.returncode in statuses,
            f"{command[0]} ended with status {done.returncode}:\n"
            + done.stderr.decode(errors="replace"))
    return done.stdout


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def read_manifest(output: Path) -> list[Any]:
    return [json.loads(line) for line in (output / "manifest.jsonl").read_bytes().splitlines()]


def toolchain(build: Path) -> str:
    """Such as gcc-12-release."""
    return (build / "bench/toolchain.txt").read_text().strip()


def kernel_programs(build: Path) -> dict[str, Path]:
    families = sorted(source.stem for source in PROJECT.glob("bench/kernels/*.c"))
    return {family: build / f"bench/kernel-{family}" for family in families}


@dataclass(frozen=True)
class Rig:
    build: Path
    scratch: Path  # empty at first
    samples: Path | None
    shelf: Path | None

    @property
    def retrodec(self) -> Path:
        return self.build / "bin/retrodec"

    @property
    def output(self) -> Path:
        return self.scratch / "out"

    def decode(self, source: Path | str, *options: str, cache: Path | None = None) -> Command:
        caching = ["--no-cache"] if cache is None else ["--cache-dir", str(cache)]
        return [self.retrodec, "decode", source, "-o", self.output, "-q", *caching, *options]

    def find_samples(self, pattern: str) -> list[Path]:
        """Largest first."""
        found = sorted(self.samples.rglob(pattern)) if self.samples else []
        return sorted(found, key=lambda path: -path.stat().st_size)

    def bring(self, source: Path) -> Path:
        """A copy of a file or a folder in the scratch folder."""
        copy = self.scratch / "in" / source.name
        copy.parent.mkdir(exist_ok=True)
        output_of(["cp", "-rL", "--no-preserve=mode", source, copy])
        return copy
