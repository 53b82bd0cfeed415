"""The record of every turn, from which a campaign resumes and its figures come."""
import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Entry:
    target: str
    family: str
    engine: str
    sanitizer: str
    cpu_seconds: float
    executions: int
    new_edges: int


def read(path: Path) -> list[Entry]:
    lines = path.read_text().splitlines() if path.exists() else []
    return [Entry(**json.loads(line)) for line in lines]


def append(path: Path, entry: Entry) -> None:
    with path.open("a") as file:
        print(json.dumps(asdict(entry)), file=file)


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
