"""Times whole programs against each other."""
import os
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .rig import Command, output_of, remove, require

SILENCE = [(os.POSIX_SPAWN_OPEN, file, os.devnull, os.O_RDWR, 0) for file in range(3)]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float  # of all its processes


@dataclass(frozen=True)
class Contestant:
    command: Command
    leavings: Sequence[Path]  # removed before each run, off the clock
    statuses: Sequence[int] = (0,)
    empty_folders: Sequence[Path] = ()  # made before each run

    def prepare(self) -> None:
        for path in self.leavings:
            remove(path)
        for folder in self.empty_folders:
            folder.mkdir()

    def rehearse(self) -> None:
        """Runs it untimed, so that its output can be checked."""
        self.prepare()
        output_of(self.command, statuses=self.statuses)

    def run(self) -> Cost:
        self.prepare()
        start = time.perf_counter()
        process = os.posix_spawnp(self.command[0], tuple(self.command), os.environ,
                                  file_actions=SILENCE)
        _, ending, usage = os.wait4(process, 0)
        seconds = time.perf_counter() - start
        status = os.waitstatus_to_exitcode(ending)
        require(status in self.statuses, f"{self.command[0]} ended with status {status}")
        return Cost(seconds, usage.ru_utime + usage.ru_stime)


class Gauge:
    """Notes the peak memory of a command's largest process. wait4 would count our own too."""

    def __init__(self, note: Path):
        self.note = note

    def around(self, command: Command) -> Command:
        return ["time", "-q", "-f", "%M", "-a", "-o", self.note, *command]

    def peak_mib(self) -> float:
        """Over all runs so far."""
        return max(map(int, self.note.read_text().split())) / 1024


def race(contestants: Sequence[Contestant], rounds: int) -> list[Cost]:
    """The median cost of each. They take turns, so that a slow spell hits them all."""
    laps = [[contestant.run() for contestant in contestants] for _ in range(rounds)]
    return [Cost(statistics.median(cost.seconds for cost in costs),
                 statistics.median(cost.cpu_seconds for cost in costs))
            for costs in zip(*laps)]
