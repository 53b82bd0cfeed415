"""The command line of fuzz/run."""
import argparse
import math
import re
import shutil
import sys
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from . import coverage, ledger, packs, seeds
from .build import CORES, ROOT, SANITIZERS, Build, Target, build, invite_guest, select
from .campaign import Campaign, Plan
from .engines import ENGINES
from .findings import Findings, failures, reproduce
from .process import Failure
from .workspace import Workspace, files_in

Options = argparse.Namespace
SECONDS_IN = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}

# Of one target in a replay. One fault can fail thousands of inputs, and each report is slow.
FAILURES_MAX = 3


def duration(text: str) -> float:
    if text == "forever":
        return math.inf
    match = re.fullmatch(r"([1-9]\d*)([smhd]?)", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text} is not a time such as 90s, 20m, 8h or forever")
    return int(match[1]) * SECONDS_IN[match[2]]


def count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text} is not a number above 0")
    return int(text)


def absolute(text: str) -> Path:
    return Path(text).resolve()


def c_source(text: str) -> Path:
    if not text.endswith(".c") or not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a C source file")
    return absolute(text)


def _prepared(options: Options, sanitizer: str = "address") -> list[Target]:
    chosen = select(build("address").targets(), options.targets)
    targets = [target for target in chosen if target.runs_under(sanitizer)]
    if not targets:
        raise Failure("only the targets that run decoders work under MemorySanitizer")
    seeds.prepare(build("address"), options.work, targets)
    return targets


def fuzz(options: Options) -> bool:
    """fuzz the targets (the default command)"""
    work = options.work
    targets = _prepared(options, options.sanitizer)
    for folder in options.imports:
        seeds.import_folder(build("address"), work, targets, folder)
    build(options.sanitizer)
    if options.engine == "afl":
        build("afl")
    findings = Findings(work)
    plan = Plan(options.engine, options.sanitizer, options.time, options.jobs, options.seed)
    untried = Campaign(work, targets, plan, findings).run()
    if not options.no_report:
        coverage.report(work, targets, work.inputs, findings)
    if untried:
        names = " ".join(target.name for target in untried)
        print(f"{len(untried)} of {len(targets)} targets had no turn, and come first in the next "
              f"run: {names}")
    findings.print_summary()
    return not findings


def list_targets(options: Options) -> bool:
    """print each target and its family"""
    for target in select(build("address").targets(), options.targets):
        print(f"{target.name:32}{target.family}")
    return True


def replay(options: Options) -> bool:
    """run the committed corpus, the regressions and the seeds under both sanitizers"""
    work = options.work
    targets = _prepared(options)
    findings = Findings(work)

    def check(target: Target, sanitizer: str) -> int:
        folders = work.inputs(target) if options.all else work.inputs(target)[1:]
        paths = files_in(*folders) if target.runs_under(sanitizer) else []
        for path, report in islice(failures(build(sanitizer), target, paths), FAILURES_MAX):
            findings.add(target, sanitizer, path, report)
        return len(paths)

    for sanitizer in options.sanitizer or SANITIZERS:
        build(sanitizer)
        with ThreadPoolExecutor(CORES) as pool:
            replayed = sum(pool.map(check, targets, [sanitizer] * len(targets)))
        print(f"replayed {replayed:,} inputs under the {sanitizer} sanitizer")
    findings.print_summary()
    return not findings


def reproduce_finding(options: Options) -> bool:
    """run one input, and unpack it for the retrodec program"""
    named = [target for target in build("address").targets() if target.name == options.target]
    if not named:
        raise Failure(f"there is no target {options.target} (`fuzz/run list` shows them all)")
    return reproduce(options.work, named[0], options.sanitizer, options.file)


def measure_coverage(options: Options) -> bool:
    """report what the committed corpus alone covers"""
    work = options.work
    folders_of = work.inputs if options.all else lambda target: [work.committed(target)]
    findings = Findings(work)
    total = coverage.report(work, _prepared(options), folders_of, findings)
    size = coverage.corpus_size()
    print(f"corpus/ and fuzz/corpus/ hold {size:,} bytes")
    complaints = coverage.shortfalls(total, size) if options.check else []
    for complaint in complaints:
        print(f"The corpus falls short: {complaint}.")
    return not complaints and not findings


def keep(options: Options) -> bool:
    """distil the working corpus into fuzz/corpus"""
    packs.keep(build("address"), options.work, _prepared(options))
    return True


def totals(options: Options) -> bool:
    """print the CPU time and the executions so far"""
    ledger.print_totals(ledger.read_all(options.work.ledger))
    return True


def record(options: Options) -> bool:
    """move the workspace's turns into fuzz/ledger.csv"""
    options.work.claim()
    ledger.record(options.work.ledger)
    return True


def export(options: Options) -> bool:
    """lay a build out as ClusterFuzzLite wants it"""
    harness = Build(options.build)
    targets = [target for target in select(harness.targets(), options.targets)
               if target.runs_under(options.sanitizer)]
    seeds.prepare(harness, options.work, targets)
    first = shutil.copy(harness.fuzzer, options.out / targets[0].name)
    for target in targets:
        program = options.out / target.name
        if program != first:
            program.unlink(missing_ok=True)
            program.hardlink_to(first)
        if dictionary := options.work.dictionary(target):
            shutil.copy(dictionary, f"{program}.dict")
        if settings := target.environment.get("ASAN_OPTIONS"):
            Path(f"{program}.options").write_text("\n".join(["[asan]", *settings.split(":"), ""]))
        with zipfile.ZipFile(f"{program}_seed_corpus.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for number, path in enumerate(files_in(*options.work.inputs(target))):
                archive.write(path, str(number))
    return True


COMMANDS: dict[str, Callable[[Options], bool]] = {
    "fuzz": fuzz, "list": list_targets, "replay": replay, "reproduce": reproduce_finding,
    "coverage": measure_coverage, "keep": keep, "totals": totals, "record": record,
    "export": export}


def _add_fuzz_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--time", type=duration, default="10m", metavar="T",
        help="90s, 20m, 8h or forever (default: 10m)")
    add("--engine", choices=ENGINES, default="libfuzzer")
    add("-j", "--jobs", type=count, default=CORES, help="targets at once (default: every core)")
    add("--seed", type=int, help="of the engines' random numbers")
    add("--import", dest="imports", type=Path, action="append", default=[], metavar="DIR",
        help="also start from these files")
    add("--no-report", action="store_true", help="leave out the coverage report")


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fuzz/run", description="See docs/fuzzing.md.")
    subparsers = parser.add_subparsers(required=True)
    commands = {}
    for name, action in COMMANDS.items():
        command = commands[name] = subparsers.add_parser(name, help=action.__doc__)
        command.set_defaults(action=action)
        command.add_argument("--work", type=lambda text: Workspace(absolute(text)), metavar="DIR",
                             default=str(ROOT / "build-fuzz-work"),
                             help="keeps the working corpus (default: build-fuzz-work)")
        command.add_argument("--plugin", type=c_source, action="append", metavar="FILE.c",
                             help="add a plugin of your own; repeat it for each source file")
        if name not in ("reproduce", "totals", "record"):
            command.add_argument("targets", nargs="*", metavar="TARGET",
                                 help="a target, format or family, or a pattern (default: all)")
    _add_fuzz_arguments(commands["fuzz"])
    for name in ("fuzz", "reproduce"):
        commands[name].add_argument("--sanitizer", choices=SANITIZERS, default="address")
    for name in ("replay", "coverage"):
        commands[name].add_argument("--all", action="store_true", help="the working corpus too")
    commands["replay"].add_argument("--sanitizer", choices=SANITIZERS, action="append",
                                    help="only under this one")
    commands["coverage"].add_argument("--check", action="store_true",
                                      help="fail below the project's thresholds")
    commands["reproduce"].add_argument("target")
    commands["reproduce"].add_argument("file", type=Path)
    commands["export"].add_argument("--build", type=absolute, required=True, metavar="DIR")
    commands["export"].add_argument("--out", type=absolute, required=True, metavar="DIR")
    commands["export"].add_argument("--sanitizer", default="address", help="of that build")
    return parser


def main(arguments: list[str]) -> int:
    """0: all is well. 1: a finding, or a check failed. 2: the run could not go on."""
    if not arguments or arguments[0] not in (*COMMANDS, "-h", "--help"):
        arguments = ["fuzz", *arguments]
    options = _make_parser().parse_args(arguments)
    if options.plugin:
        invite_guest(options.plugin)
    try:
        return 0 if options.action(options) else 1
    except (Failure, OSError) as error:
        print(f"fuzz/run: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("fuzz/run: interrupted", file=sys.stderr)
    return 2
