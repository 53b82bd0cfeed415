"""The builds of the harness, and the targets in them."""
import fcntl
import functools
import os
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from .process import Failure, output_of

ROOT = Path(__file__).resolve().parents[2]
CORES = len(os.sched_getaffinity(0))

PRESETS = {"address": "fuzz", "memory": "fuzz-msan", "afl": "fuzz-afl", "coverage": "fuzz-coverage"}
# The tests and libFuzzer share the objects of one build.
CONFIGURED_BY = {"fuzz": "sanitize"}
SANITIZERS = ("address", "memory")

# These call libraries whose stores MemorySanitizer cannot see.
HOST_FAMILY = "host"
CODEC_FAMILY = "codecs"

# The sources of a plugin from outside, which every build compiles as its guest.
guest_sources: list[Path] = []


@dataclass(frozen=True)
class Target:
    name: str
    family: str
    format: str

    @property
    def brings_seeds(self) -> bool:
        return self.family in (HOST_FAMILY, CODEC_FAMILY)

    @property
    def takes_bundles(self) -> bool:
        """Whether it runs the decoders on bundles."""
        return not self.brings_seeds and self.name != self.format

    @property
    def environment(self) -> dict[str, str]:
        """An archive may ask for any amount of memory. As in its sandbox, that must just fail."""
        bounded = {"ASAN_OPTIONS": "allocator_may_return_null=1:max_allocation_size_mb=256"}
        return {"RETRODEC_FUZZ_TARGET": self.name} | (bounded if self.name == "unpacker" else {})

    def runs_under(self, sanitizer: str) -> bool:
        return sanitizer != "memory" or self.family != HOST_FAMILY


@dataclass(frozen=True)
class Build:
    folder: Path

    @property
    def fuzzer(self) -> Path:
        return self.folder / "fuzz/retrodec-fuzz"

    @property
    def replay(self) -> Path:
        return self.folder / "fuzz/retrodec-replay"

    @property
    def guest(self) -> Path:
        return self.folder / "fuzz/guest.so"

    def seed_maker(self, family: str) -> Path:
        return self.folder / f"tests/corpus-{family}"

    def targets(self) -> list[Target]:
        lines = output_of(self.replay, "--list").splitlines()
        return [Target(*line.split("\t")) for line in lines]


def invite_guest(sources: list[Path]) -> None:
    """Adds a plugin to all that is built and run from here on."""
    guest_sources.extend(sources)
    os.environ["RETRODEC_FUZZ_PLUGIN"] = "$ORIGIN/guest.so"  # beside whichever program loads it


@functools.cache
def build(kind: str) -> Build:
    """Brings one of PRESETS up to date."""
    preset = PRESETS[kind]
    configuration = CONFIGURED_BY.get(preset, preset)
    folder = ROOT / f"build-{configuration}"
    folder.mkdir(exist_ok=True)
    print(f"building {preset}", file=sys.stderr)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        guest = ";".join(map(str, guest_sources))
        output_of("cmake", "--preset", configuration, f"-DRETRODEC_FUZZ_GUEST={guest}", cwd=ROOT)
        output_of("cmake", "--build", "--preset", preset, f"-j{CORES}", cwd=ROOT)
    return Build(folder)


def select(targets: list[Target], patterns: list[str]) -> list[Target]:
    """Those whose name, format or family matches a pattern; all if there is none."""
    def matches(target: Target, pattern: str) -> bool:
        return any(fnmatchcase(key, pattern) for key in (target.name, target.format, target.family))

    for pattern in patterns:
        if not any(matches(target, pattern) for target in targets):
            raise Failure(f"no target matches {pattern} (`fuzz/run list` shows them all)")
    return [target for target in targets
            if not patterns or any(matches(target, pattern) for pattern in patterns)]
