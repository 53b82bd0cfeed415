"""One result, and the table that they make."""
from collections.abc import Sequence
from dataclasses import dataclass

from .race import Cost


@dataclass(frozen=True)
class Goal:
    """Bounds a row's ratio or, if it has no rival, its own figure."""
    at_least: float | None = None
    at_most: float | None = None


@dataclass(frozen=True)
class Row:
    work: str
    unit: str
    ours: float
    against: str = ""
    theirs: float | None = None
    ratio: float | None = None
    cpu_ratio: float | None = None
    goal: Goal | None = None
    limit: float | None = None  # the figure of cp or memcpy
    is_headline: bool = False

    @property
    def falls_short(self) -> bool:
        value = self.ours if self.ratio is None else self.ratio
        least, most = (self.goal.at_least, self.goal.at_most) if self.goal else (None, None)
        return (least is not None and value < least) or (most is not None and value > most)


def compare(work: str, ours: Cost, against: str, theirs: Cost, goal: Goal,
            copy: Cost | None = None, is_headline: bool = False) -> Row:
    """The ratio is of speeds under a goal of `at_least`, and of times under one of `at_most`."""
    over, under = (theirs, ours) if goal.at_most is None else (ours, theirs)
    has_cpu_times = over.cpu_seconds > 0 and under.cpu_seconds > 0
    return Row(work, "ms", 1e3 * ours.seconds, against, 1e3 * theirs.seconds,
               ratio=over.seconds / under.seconds,
               cpu_ratio=over.cpu_seconds / under.cpu_seconds if has_cpu_times else None,
               goal=goal, limit=1e3 * copy.seconds if copy else None, is_headline=is_headline)


def _figure(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}{unit}" if value >= 100 else f"{value:.3g}{unit}"


def _goal(row: Row) -> str:
    if row.goal is None:
        return ""
    unit = f" {row.unit}".rstrip() if row.ratio is None else "x"
    if row.goal.at_most is None:
        words = "≥ " + _figure(row.goal.at_least, unit)
    else:
        words = "≤ " + _figure(row.goal.at_most, unit)
    return words + (" **short**" if row.falls_short else "")


def _cells(row: Row) -> dict[str, str]:
    unit = f" {row.unit}".rstrip()
    return {"Work": row.work,
            "retrodec": _figure(row.ours, unit),
            "Against": row.against,
            "Its figure": _figure(row.theirs, unit),
            "Ratio": _figure(row.ratio, "x"),
            "Goal": _goal(row),
            "In CPU time": _figure(row.cpu_ratio, "x"),
            "Copying": _figure(row.limit, unit)}


def table(rows: Sequence[Row], column_count: int | None = None) -> str:
    """Markdown that also reads well on a terminal."""
    cells = [_cells(row) for row in rows]
    widths = {title: max(len(title), *(len(line[title]) for line in cells))
              for title in list(cells[0])[:column_count]}
    heading = [{title: title for title in widths},
               {title: "-" * width for title, width in widths.items()}]
    return "\n".join(
        "| " + " | ".join(line[title].ljust(width) for title, width in widths.items()) + " |"
        for line in heading + cells)
