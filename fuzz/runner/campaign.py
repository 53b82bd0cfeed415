"""Shares the cores among targets, in turns."""
import math
import random
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

from . import ledger
from .build import Target
from .engines import ENGINES, Turn
from .findings import Findings
from .workspace import Workspace

# In CPU time.
TURN_SECONDS_MIN = 10
TURN_SECONDS_MAX = 600
SLOWDOWN_MAX = 10

# How much more a second counts against a target when its turn found no new edge.
BARREN_WEIGHT = 5


class Schedule:
    """Every target has a turn first. Among equals, the one that has been charged least is next."""

    def __init__(self, targets: list[Target], history: list[ledger.Entry]) -> None:
        self.untried = list(targets)
        self._idle: list[Target] = []
        self._charged: dict[str, float] = defaultdict(float)
        self._spent: dict[str, float] = defaultdict(float)
        for entry in history:
            self._charge(entry)

    def _charge(self, entry: ledger.Entry) -> None:
        """A turn that a finding cut short counts in full, or that target would get them all."""
        weight = 1 if entry.new_edges > 0 else BARREN_WEIGHT
        self._charged[entry.target] += weight * max(entry.cpu_seconds, TURN_SECONDS_MIN)
        self._spent[entry.target] += entry.cpu_seconds

    def take(self) -> Target:
        waiting = self.untried or self._idle
        target = min(waiting, key=lambda target: self._charged[target.name])
        waiting.remove(target)
        return target

    def give_back(self, target: Target, entry: ledger.Entry) -> None:
        self._charge(entry)
        self._idle.append(target)

    def turn_seconds(self, target: Target) -> float:
        """Turns grow with the corpus, which each of them has to load first."""
        return min(max(self._spent[target.name] / 2, TURN_SECONDS_MIN), TURN_SECONDS_MAX)


@dataclass(frozen=True)
class Plan:
    engine: str
    sanitizer: str
    seconds: float  # may be infinite
    jobs: int
    seed: int | None


class Campaign:
    def __init__(self, work: Workspace, targets: list[Target], plan: Plan,
                 findings: Findings) -> None:
        self._work = work
        self._plan = plan
        self._findings = findings
        self._jobs = min(plan.jobs, len(targets))
        history = [entry for entry in ledger.read_all(work.ledger)
                   if (entry.engine, entry.sanitizer) == (plan.engine, plan.sanitizer)]
        self._schedule = Schedule(targets, history)
        self._slowdown = 1.0  # seconds that a second of CPU time takes, on a busy machine
        self._random = random.Random(plan.seed)
        self._lock = threading.Lock()
        self._deadline = time.monotonic() + plan.seconds

    def run(self) -> list[Target]:
        """Gives the targets that had no turn. An interrupt, or an error in one turn, ends it once
        the others are over."""
        with ThreadPoolExecutor(self._jobs) as pool:
            workers = [pool.submit(self._take_turns) for _ in range(self._jobs)]
            try:
                wait(workers)
            except KeyboardInterrupt:
                self._deadline = 0
        for worker in workers:
            worker.result()
        return self._schedule.untried

    def _take_turns(self) -> None:
        try:
            while (turn := self._next_turn()) is not None:
                self._play(turn)
        finally:
            self._deadline = 0

    def _next_turn(self) -> Turn | None:
        with self._lock:
            left = self._deadline - time.monotonic()
            if left <= 0:
                return None
            target = self._schedule.take()
            share = left * self._jobs / (len(self._schedule.untried) + self._jobs)
            seconds = min(self._schedule.turn_seconds(target) * self._slowdown, share)
            return Turn(target, self._plan.sanitizer, max(math.floor(seconds), 1),
                        self._random.randrange(1, 2**31))

    def _play(self, turn: Turn) -> None:
        target = turn.target
        start = time.monotonic()
        result = ENGINES[self._plan.engine](self._work, turn)
        entry = ledger.Entry(target.name, target.family, self._plan.engine, turn.sanitizer,
                             round(result.cpu_seconds, 2), result.executions, result.new_edges)
        with self._lock:
            ledger.append(self._work.ledger, entry)
            slowdown = (time.monotonic() - start) / max(result.cpu_seconds, 1)
            self._slowdown = min(max(slowdown, 1), SLOWDOWN_MAX)
            print(f"{target.name:32}{entry.cpu_seconds:7.1f} s{entry.executions:12,} runs"
                  f"{entry.new_edges:6} new", flush=True)
        for path, report in result.failures:
            self._findings.add(target, turn.sanitizer, path, report)
        with self._lock:
            self._schedule.give_back(target, entry)
