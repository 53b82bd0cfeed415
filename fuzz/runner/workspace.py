"""The folder that a campaign resumes from."""
import fcntl
import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from .build import ROOT, Target
from .process import Failure

DICTIONARIES = ROOT / "fuzz/dictionaries"


def made(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    return made(folder)


def files_in(*folders: Path) -> list[Path]:
    return sorted(path for folder in folders for path in folder.glob("*") if path.is_file())


def add_input(folder: Path, data: bytes) -> Path:
    """Names it as libFuzzer does, so that no input is there twice."""
    path = made(folder) / hashlib.sha1(data).hexdigest()
    path.write_bytes(data)
    return path


@dataclass(frozen=True)
class Workspace:
    folder: Path

    def claim(self) -> None:
        """Keeps other runs out until this one exits."""
        try:
            fcntl.flock(os.open(made(self.folder), os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(f"another run is using {self.folder} (--work names another)") from None

    def committed(self, target: Target) -> Path:
        """All that corpus/ holds for the target."""
        return made(self.folder / "committed" / target.name)

    def seeds(self, target: Target) -> Path:
        """What our encoders make for it besides."""
        return made(self.folder / "seeds" / target.name)

    def stamps(self, target: Target) -> Path:
        """Says what those two were made from."""
        return self.folder / "stamps" / target.name

    def corpus(self, target: Target) -> Path:
        """What fuzzing found or the user imported."""
        return made(self.folder / "corpus" / target.name)

    def inputs(self, target: Target) -> list[Path]:
        """The folders of all three. The first is the one that grows."""
        return [self.corpus(target), self.committed(target), self.seeds(target)]

    def scratch(self, name: str) -> Path:
        return emptied(self.folder / "scratch" / name)

    def dictionary(self, target: Target) -> Path | None:
        pattern = "*.dict" if target.family == "all" else f"{target.family}.dict"
        words = b"".join(path.read_bytes() + b"\n" for path in sorted(DICTIONARIES.glob(pattern)))
        path = made(self.folder / "dictionaries") / f"{target.name}.dict"
        path.write_bytes(words)
        return path if words else None

    @property
    def findings(self) -> Path:
        return made(self.folder / "findings")

    @property
    def ledger(self) -> Path:
        return made(self.folder) / "ledger.csv"

    @property
    def import_mark(self) -> Path:
        """Exists once the corpus may descend from files that are not ours to publish."""
        return made(self.folder) / "imported"
