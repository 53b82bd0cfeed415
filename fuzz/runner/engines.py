"""One turn of one target under libFuzzer or AFL++. Both feed the same working corpus."""
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .build import Target, build
from .findings import failures
from .process import Failure, Outcome, run
from .workspace import Workspace, add_input, files_in, made

SIZE_MIN = 16 * 1024
GROWTH = 4 * 1024
AFL_SIZE_MAX = 1024 * 1024
AFL_SEEDS_MAX = 200

# A process's CPU time is counted only if it ends by itself: AFL++ kills the last one unawaited.
AFL_RUNS_PER_PROCESS = 200

# The harness keeps a deadline in CPU time. This one is for a target that blocks.
STUCK_SECONDS = 300

AFL_SETTINGS = {
    "AFL_NO_UI": "1",
    "AFL_NO_AFFINITY": "1",
    "AFL_SKIP_CPUFREQ": "1",
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES": "1",  # needs no change to the machine's core_pattern
    "AFL_EXIT_ON_SEED_ISSUES": "1",  # or it would pass over a seed that crashes
    "AFL_FAST_CAL": "1",
    "AFL_DISABLE_TRIM": "1",
    "AFL_BENCH_UNTIL_CRASH": "1",
    "ASAN_OPTIONS": "abort_on_error=1:symbolize=0",  # it refuses others, though none are used
}


@dataclass(frozen=True)
class Turn:
    target: Target
    sanitizer: str
    seconds: int
    seed: int


@dataclass(frozen=True)
class Yield:
    cpu_seconds: float
    executions: int
    new_edges: int
    failures: list[tuple[Path, str]]  # inputs with their reports


def _last_number(pattern: str, text: str) -> int:
    numbers = re.findall(pattern, text)
    return int(numbers[-1]) if numbers else 0


def _broken(engine: str, turn: Turn, outcome: Outcome) -> Failure:
    return Failure(f"{engine} gave up on {turn.target.name}:\n{outcome.tail}")


def libfuzzer(work: Workspace, turn: Turn) -> Yield:
    target = turn.target
    artifacts = work.scratch(target.name)
    largest = max((path.stat().st_size for path in files_in(*work.inputs(target))), default=0)
    dictionary = work.dictionary(target)
    # Rounding keeps the bound from creeping up with every turn.
    size_max = max(SIZE_MIN, -(-largest // GROWTH) * GROWTH)
    outcome = run(build(turn.sanitizer).fuzzer, f"-max_total_time={turn.seconds}",
                  f"-seed={turn.seed}", f"-max_len={size_max}", f"-timeout={STUCK_SECONDS}",
                  f"-report_slow_units={STUCK_SECONDS}", f"-artifact_prefix={artifacts}/",
                  "-entropic_scale_per_exec_time=1", "-reload=0", "-print_funcs=0",
                  "-print_final_stats=1", *([f"-dict={dictionary}"] if dictionary else []),
                  *work.inputs(target), env=target.environment)
    found = [(path, outcome.output) for path in files_in(artifacts)]
    if outcome.has_failed and not found and "libFuzzer: run interrupted" not in outcome.output:
        raise _broken("libFuzzer", turn, outcome)
    edges = _last_number(r" cov: (\d+)", outcome.output)
    return Yield(outcome.cpu_seconds,
                 _last_number(r"number_of_executed_units: (\d+)", outcome.output),
                 edges - _last_number(r"INITED cov: (\d+)", outcome.output), found)


def _link_afl_seeds(work: Workspace, target: Target, folder: Path) -> None:
    """AFL++ runs each seed several times before it starts, so it gets an even sample of them."""
    paths = [path for path in files_in(*work.inputs(target))
             if 0 < path.stat().st_size <= AFL_SIZE_MAX]
    for number, path in enumerate(paths[::len(paths) // AFL_SEEDS_MAX + 1]):
        os.link(path, folder / str(number))
    (folder / "blank").write_bytes(b"\0")


def afl(work: Workspace, turn: Turn) -> Yield:
    """This build has no sanitizer, for speed: what it adds to the corpus is replayed under one."""
    target = turn.target
    scratch = work.scratch(target.name)
    _link_afl_seeds(work, target, made(scratch / "in"))
    fuzzer = build("afl").fuzzer
    dictionary = work.dictionary(target)
    outcome = run("afl-fuzz", "-i", scratch / "in", "-o", scratch, "-c", fuzzer,
                  "-V", str(turn.seconds), "-s", str(turn.seed), "-t", str(STUCK_SECONDS * 1000),
                  *(["-x", str(dictionary)] if dictionary else []),
                  "--", fuzzer, f"-{AFL_RUNS_PER_PROCESS}",
                  env=target.environment | AFL_SETTINGS)
    results = scratch / "default"
    if outcome.has_failed:
        raise _broken("AFL++", turn, outcome)
    fresh = [path for path in files_in(results / "queue") if ",orig:" not in path.name]
    failed = dict(failures(build(turn.sanitizer), target, fresh))
    for path in fresh:
        if path not in failed:
            add_input(work.corpus(target), path.read_bytes())
    for kind in ("crashes", "hangs"):
        failed |= {path: f"It is among AFL++'s {kind}.\n" for path in results.glob(f"{kind}/id*")}
    statistics = results / "fuzzer_stats"
    text = statistics.read_text() if statistics.exists() else ""
    return Yield(outcome.cpu_seconds, _last_number(r"execs_done +: (\d+)", text),
                 sum(path.name.endswith("+cov") for path in fresh), list(failed.items()))


ENGINES: dict[str, Callable[[Workspace, Turn], Yield]] = {"libfuzzer": libfuzzer, "afl": afl}
