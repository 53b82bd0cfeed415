"""The record of every turn, from which a campaign resumes and its figures come.

A workspace has a line for each turn. The project's ledger has their sums, so that the pieces of a
campaign add up across workspaces and machines."""
import csv
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from .build import ROOT

COMMITTED = ROOT / "fuzz/ledger.csv"


@dataclass(frozen=True, order=True)
class Entry:
    target: str
    family: str
    engine: str
    sanitizer: str
    cpu_seconds: float
    executions: int
    new_edges: int


def read(path: Path) -> list[Entry]:
    rows = csv.DictReader(path.read_text().splitlines() if path.exists() else [])
    return [Entry(row["target"], row["family"], row["engine"], row["sanitizer"],
                  float(row["cpu_seconds"]), int(row["executions"]), int(row["new_edges"]))
            for row in rows]


def read_all(path: Path) -> list[Entry]:
    """The project's sums, and a workspace's turns."""
    return read(COMMITTED) + read(path)


def _write(path: Path, mode: str, entries: Iterable[Entry]) -> None:
    with path.open(mode) as file:
        writer = csv.writer(file, lineterminator="\n")
        if file.tell() == 0:
            writer.writerow(field.name for field in fields(Entry))
        writer.writerows(map(astuple, entries))


def append(path: Path, entry: Entry) -> None:
    _write(path, "a", [entry])


def _sum(key: tuple[str, str, str, str], turns: list[Entry]) -> Entry:
    return Entry(*key, round(sum(turn.cpu_seconds for turn in turns), 2),
                 sum(turn.executions for turn in turns), sum(turn.new_edges for turn in turns))


def record(path: Path) -> None:
    """Moves a workspace's turns into the project's ledger."""
    groups = defaultdict(list)
    for entry in read_all(path):
        groups[entry.target, entry.family, entry.engine, entry.sanitizer].append(entry)
    _write(COMMITTED, "w", sorted(_sum(key, turns) for key, turns in groups.items()))
    path.unlink(missing_ok=True)


def print_totals(entries: list[Entry]) -> None:
    by_family, by_engine = defaultdict(list), defaultdict(list)
    for entry in entries:
        by_family[entry.family].append(entry)
        by_engine[f"{entry.engine}, {entry.sanitizer}"].append(entry)
    print(f"{'':24}{'targets':>8}{'CPU minutes':>13}{'executions':>15}")
    for name, group in [*sorted(by_family.items()), *sorted(by_engine.items()), ("total", entries)]:
        print(f"{name:24}{len({entry.target for entry in group}):8}"
              f"{sum(entry.cpu_seconds for entry in group) / 60:13.1f}"
              f"{sum(entry.executions for entry in group):15,}")
