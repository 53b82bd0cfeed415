"""Rendering and encoding songs: the samples' if there are any, or else our own."""
import json
import shlex
import statistics
from collections.abc import Iterator
from pathlib import Path

from .race import Contestant, Cost, race
from .rig import PROJECT, Rig, output_of, require
from .row import Goal, Row, compare

SECONDS = 30
SHORTEST = 7  # seconds; a jingle would measure how fast the programs start
SONGS_MAX = 9
ROUNDS = 3
MODULES = ["mod", "s3m", "xm", "it"]
KINDS = [("Modules", MODULES, 100), ("MIDI", ["mid"], 100),
         ("AdLib music", ["imf", "wlf", "adl", "rad", "hsc", "d00", "cmf"], 80)]


def _player(rig: Rig, song: Path) -> Contestant:
    return Contestant(rig.decode(song, "--opt", f"music={SECONDS}"), [rig.output], statuses=(0, 1))


def _length(ogg: Path) -> float:
    facts = output_of(["ffprobe", "-v", "error", "-show_format", "-of", "json", ogg])
    return float(json.loads(facts)["format"]["duration"])


def _find_songs(rig: Rig, extensions: list[str]) -> dict[Path, float]:
    """With the seconds that are rendered of each."""
    patterns = [f"*.{spelling}" for each in extensions for spelling in (each, each.upper())]
    samples = [path for pattern in patterns for path in rig.find_samples(pattern)]
    own = [path for pattern in patterns for path in (PROJECT / "corpus/music").glob(pattern)]
    songs: dict[Path, float] = {}
    for path in sorted(samples or own):
        _player(rig, path).rehearse()
        ogg = rig.output / path.name / "song.ogg"
        if ogg.exists() and (length := _length(ogg)) >= SHORTEST:
            songs[path] = length
        if len(songs) == SONGS_MAX:
            break
    require(bool(songs), f"retrodec plays no song named *.{extensions[0]}")
    return songs


def _race_pipeline(rig: Rig, song: Path, length: float) -> list[Cost]:
    """With the same interpolation, rate, bit rate and complexity."""
    ogg = rig.scratch / "peer.ogg"
    peer = Contestant(["sh", "-c", (
        f"openmpt123 --batch --quiet --stdout --no-float --dither 0 --filter 4 --subsong 0 "
        f"--end-time {SECONDS} {shlex.quote(str(song))} | "
        f"opusenc --quiet --raw --comp 0 --bitrate 96 - {shlex.quote(str(ogg))}")], [ogg])
    peer.rehearse()
    require(abs(_length(ogg) - length) < 0.5, f"openmpt123 plays {song.name} to another length")
    return race([_player(rig, song), peer], ROUNDS)


def _total(costs: tuple[Cost, ...]) -> Cost:
    return Cost(sum(cost.seconds for cost in costs), sum(cost.cpu_seconds for cost in costs))


def measure(rig: Rig) -> Iterator[Row]:
    for title, extensions, goal in KINDS:
        songs = _find_songs(rig, extensions)
        costs = race([_player(rig, song) for song in songs], ROUNDS)
        speeds = [length / cost.cpu_seconds for length, cost in zip(songs.values(), costs)]
        yield Row(f"{title} to Opus, the median of {len(songs)}", "s a CPU second",
                  statistics.median(speeds), goal=Goal(goal))
        if extensions is MODULES:
            ours, theirs = zip(*(_race_pipeline(rig, *song) for song in songs.items()))
            yield _compare_cpu("The same modules, in CPU time", _total(ours), _total(theirs))


def _compare_cpu(work: str, ours: Cost, theirs: Cost) -> Row:
    """A pipe spreads one song over two cores, and retrodec gives each core a song."""
    return compare(work, Cost(ours.cpu_seconds, ours.cpu_seconds), "`openmpt123` into `opusenc`",
                   Cost(theirs.cpu_seconds, theirs.cpu_seconds), Goal(1))
