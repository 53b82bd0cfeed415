"""llvm-cov's view of what a corpus reaches in the decoders."""
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .build import CORES, ROOT, Target, build, guest_sources
from .findings import Findings, failures
from .process import output_of, run
from .workspace import Workspace, emptied, files_in

DECODERS = ROOT / "decoders"

LINES_MIN = 95
BRANCHES_MIN = 90
CORPUS_BYTES_MAX = 5_000_000


@dataclass(frozen=True)
class Share:
    covered: int
    count: int

    @property
    def percent(self) -> float:
        return 100 * self.covered / self.count if self.count else 100

    def __str__(self) -> str:
        return f"{self.covered:7}/{self.count:<6}{self.percent:6.1f}%"


@dataclass(frozen=True)
class Row:
    name: str
    lines: Share
    branches: Share

    def __str__(self) -> str:
        return f"{self.name:32}{self.lines}{self.branches}"


def _row(name: str, summary: dict[str, Any]) -> Row:
    lines, branches = (Share(summary[key]["covered"], summary[key]["count"])
                       for key in ("lines", "branches"))
    return Row(name, lines, branches)


def _profile(work: Workspace, targets: list[Target], folders_of: Callable[[Target], list[Path]],
             findings: Findings) -> Path:
    harness = build("coverage")
    counts = work.scratch("coverage")

    def replay(target: Target) -> None:
        env = {"LLVM_PROFILE_FILE": f"{counts}/%{CORES}m.profraw"}
        for path, failure in failures(harness, target, files_in(*folders_of(target)), env):
            print(f"{path} fails, so the counts of the inputs before it are lost")
            findings.add(target, "address", path, failure)

    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(replay, targets))
    output_of(harness.replay, "--list", env={"LLVM_PROFILE_FILE": f"{counts}/none.profraw"})
    profile = work.folder / "coverage.profdata"
    output_of("llvm-profdata", "merge", "-sparse", *files_in(counts), "-o", profile)
    return profile


def _subject(targets: list[Target]) -> list[str]:
    """What llvm-cov is to look at: the guest, or the families of these targets, or all."""
    if guest_sources:
        return [str(build("coverage").guest), *map(str, guest_sources)]
    names = sorted({target.family for target in targets})
    families = [next(DECODERS.glob(f"*/{name}"), DECODERS / name) for name in names]
    folders = families if all(folder.is_dir() for folder in families) else [DECODERS]
    return [str(build("coverage").replay), *map(str, folders)]


def _short_name(path: Path) -> str:
    return str(path.relative_to(DECODERS)) if path.is_relative_to(DECODERS) else path.name


def report(work: Workspace, targets: list[Target], folders_of: Callable[[Target], list[Path]],
           findings: Findings) -> Row:
    """Prints a table by decoder, writes the annotated sources, and gives the total."""
    profile = _profile(work, targets, folders_of, findings)
    subject = [f"-instr-profile={profile}", *_subject(targets)]
    pages = emptied(work.folder / "coverage")
    output_of("llvm-cov", "show", "-format=html", "-show-branches=count", f"-output-dir={pages}",
              *subject)
    exported = run("llvm-cov", "export", "-summary-only", *subject).output
    # Warnings come before it.
    data = json.loads(exported[exported.index("{"):])["data"][0]
    rows = [_row(_short_name(Path(file["filename"])), file["summary"]) for file in data["files"]]
    total = _row("total", data["totals"])
    table = "\n".join([f"{'':32}{'lines':>21}{'branches':>21}", *map(str, [*rows, total])])
    (pages / "table.txt").write_text(table + "\n")
    print(f"{table}\nAnnotated sources: {pages / 'index.html'}")
    return total


def corpus_size() -> int:
    files = [*(ROOT / "corpus").rglob("*"), *(ROOT / "fuzz/corpus").rglob("*")]
    return sum(path.stat().st_size for path in files if path.is_file())


def shortfalls(total: Row, size: int) -> list[str]:
    """How the committed corpus falls short of what the project promises."""
    demands = {f"it covers less than {LINES_MIN}% of the lines": total.lines.percent >= LINES_MIN,
               f"it covers less than {BRANCHES_MIN}% of the branches":
               total.branches.percent >= BRANCHES_MIN,
               f"it is not under {CORPUS_BYTES_MAX:,} bytes": size < CORPUS_BYTES_MAX}
    return [complaint for complaint, is_met in demands.items() if not is_met]
