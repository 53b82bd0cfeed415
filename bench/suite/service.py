"""What a request to the daemon costs, and how the daemon bears a crowd while its workers die."""
import random
import selectors
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from . import inputs
from .daemon import PATIENCE, Client, Daemon, is_one_ok_file, serving
from .race import Contestant, Cost
from .rig import Rig, require
from .row import Goal, Row, compare

CLIENTS, REQUESTS = 64, 100_000
REQUESTS_A_KILL = 100
FLAT = Goal(at_most=1.1)


def _request_cost(rig: Rig, daemon: Daemon, source: Path) -> Row:
    """A turn is long enough to hold the replacement of a worker, which counts in the cost."""
    turns, requests_a_turn = 31, 64
    client = Client(daemon)
    program = Contestant(rig.decode(source), [])
    served, started = [], []
    for _ in range(turns):
        start = time.perf_counter()
        for _ in range(requests_a_turn):
            lines = client.call(op="decode", path=str(source), output=str(rig.output))
            require(is_one_ok_file(lines), f"the daemon answered {lines}")
        served.append((time.perf_counter() - start) / requests_a_turn)
        started.append(program.run().seconds)
    client.socket.close()
    return compare("One small VOC file through the daemon", Cost(statistics.median(served), 0),
                   "starting the CLI", Cost(statistics.median(started), 0), Goal(at_most=1 / 5))


@dataclass
class Soak:
    daemon: Daemon
    asked: int = 0
    answered: int = 0
    answered_ok: int = 0
    memory: list[float] = field(default_factory=list)
    descriptors: list[float] = field(default_factory=list)

    def ask(self, client: Client, source: Path) -> None:
        if self.asked < REQUESTS:
            self.asked += 1
            output = source.with_name(f"out-{client.socket.fileno()}")
            client.ask(op="decode", path=str(source), output=str(output))

    def observe_and_kill(self) -> None:
        self.memory.append(self.daemon.resident_mib())
        self.descriptors.append(self.daemon.descriptor_count())
        if workers := self.daemon.workers():
            self.daemon.kill_worker(random.choice(workers))

    def run(self, source: Path) -> None:
        waiting = selectors.DefaultSelector()
        for client in [Client(self.daemon) for _ in range(CLIENTS)]:
            waiting.register(client.socket, selectors.EVENT_READ, client)
            self.ask(client, source)
        while self.answered < REQUESTS and (ready := waiting.select(PATIENCE)):
            for client in (key.data for key, _ in ready):
                if (lines := client.read_some()) is None:
                    continue
                self.answered += 1
                self.answered_ok += is_one_ok_file(lines)
                self.ask(client, source)
                if self.answered % REQUESTS_A_KILL == 0:
                    self.observe_and_kill()
        for key in waiting.get_map().values():
            key.data.socket.close()


def _growth(work: str, unit: str, readings: list[float]) -> Row:
    """The first tenth is the warm-up."""
    tenth = len(readings) // 10
    early = statistics.median(readings[tenth:2 * tenth])
    late = statistics.median(readings[-tenth:])
    return Row(work, unit, late, "the second tenth", early, ratio=late / early, goal=FLAT)


def _soak(daemon: Daemon, source: Path) -> Iterator[Row]:
    soak = Soak(daemon)
    start = time.perf_counter()
    soak.run(source)
    seconds = time.perf_counter() - start
    require(soak.answered == REQUESTS, f"only {soak.answered} requests were answered")
    client = Client(daemon)
    restarts = client.call(op="stats")[0]["stats"]["worker_restarts"]
    client.socket.close()
    require(restarts > 0, "no worker was killed")
    yield Row(f"Daemon, {CLIENTS} clients, {restarts:,} workers killed: requests `ok`", "",
              soak.answered_ok, goal=Goal(REQUESTS))
    yield Row("The same: requests a second", "", REQUESTS / seconds)
    yield _growth("The same: memory in the last tenth", "MiB", soak.memory)
    yield _growth("The same: descriptors in the last tenth", "", soak.descriptors)


def measure(rig: Rig) -> Iterator[Row]:
    source = rig.scratch / "sound.voc"
    source.write_bytes(inputs.voc(inputs.CODEC_PCM, inputs.sound_data("TUNE.VOC", 8000)))
    with serving(rig) as daemon:
        yield _request_cost(rig, daemon, source)
        yield from _soak(daemon, source)
