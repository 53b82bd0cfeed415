"""Says where the figures were measured, and puts them in the docs."""
import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

from .rig import PROJECT, output_of, require, toolchain
from .row import Row, table

START, END = "<!-- Written by ./dev bench --write-docs -->", "<!-- End of the figures -->"
HEADLINE_COLUMNS = 5


def describe_machine(build: Path, scratch: Path) -> str:
    """To be called before the runs, which add to the load."""
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    file_system = output_of(["stat", "-f", "-c", "%T", scratch]).decode().strip()
    return (f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
            f"Linux {platform.release().split('-')[0]}, {toolchain(build)}, "
            f"files on {file_system}, load average {os.getloadavg()[0]:.1f} at the start.")


def processor_ticks() -> tuple[int, int]:
    """Since boot: how long the cores had work, and how much of that a hypervisor gave to others."""
    fields = Path("/proc/stat").read_text().split()[1:9]
    user, nice, system, _idle, _iowait, irq, softirq, stolen = map(int, fields)
    return user + nice + system + irq + softirq + stolen, stolen


def describe_steal(ticks_before: tuple[int, int]) -> str:
    wanted, stolen = (now - before for now, before in zip(processor_ticks(), ticks_before))
    return f"Steal time: {stolen / max(wanted, 1):.0%}."


def _replace_figures(page: Path, figures: str) -> None:
    before, _, rest = page.read_text().partition(START)
    _, end, after = rest.partition(END)
    require(end != "", f"{page} has no place marked for the figures")
    page.write_text(f"{before}{START}\n\n{figures}\n\n{END}{after}")


def write_docs(machine: str, rows: Sequence[Row]) -> None:
    _replace_figures(PROJECT / "docs/performance.md", f"{machine}\n\n{table(rows)}")
    headlines = [row for row in rows if row.is_headline]
    _replace_figures(PROJECT / "README.md", f"{machine}\n\n{table(headlines, HEADLINE_COLUMNS)}")
