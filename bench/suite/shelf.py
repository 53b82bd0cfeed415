"""A shelf of real games: beside deark, and with a warm cache."""
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .collection import DAMAGE_TOO, require_same_output
from .race import Contestant, race
from .rig import Rig, read_manifest, remove, require
from .row import Goal, Row, compare


def _deark_decodes(path: Path) -> bool:
    """With -l it decodes as ever, and only lists what it would write."""
    done = subprocess.run(["deark", "-l", "-q", path], capture_output=True)
    return done.returncode == 0 and done.stdout != b"" and b"Error" not in done.stdout


def _files_for_both(rig: Rig, shelf: Path) -> list[Path]:
    """Neither goes into what it unpacks, and of an archive retrodec would then write nothing."""
    Contestant(rig.decode(shelf, "--depth", "0"), [rig.output], DAMAGE_TOO).rehearse()
    ours = sorted(shelf.parent / line["path"] for line in read_manifest(rig.output)
                  if line["status"] == "ok" and line["artifacts"] and "source" not in line)
    ours = [path for path in ours if path.is_file()]
    with ThreadPoolExecutor() as pool:
        return [path for path, is_done in zip(ours, pool.map(_deark_decodes, ours)) if is_done]


def _beside_deark(rig: Rig, shelf: Path) -> Row:
    paths = _files_for_both(rig, shelf)
    require(len(paths) > 0, "deark and retrodec decode none of the same files")
    listed, words, results = (rig.scratch / name for name in ("listed", "words", "deark"))
    listed.write_text("".join(f"{path}\n" for path in paths))
    words.write_text("".join(f"-o\0{number}\0{path}\0" for number, path in enumerate(paths)))
    deark = ["xargs", "-0", "-a", str(words), "-n3", "-P2", "deark", "-q", "-od", str(results)]
    contestants = [
        Contestant(rig.decode(f"--files-from={listed}", "-j2", "--depth", "0"), [rig.output]),
        Contestant(deark, [results], empty_folders=[results])]
    for contestant in contestants:
        contestant.rehearse()
    require(len(read_manifest(rig.output)) == len(paths), "the manifest lacks files")
    require(len({path.name.split(".")[0] for path in results.iterdir()}) == len(paths),
            "deark wrote nothing for some files")
    ours, theirs = race(contestants, 3)
    remove(results)
    return compare(f"The {len(paths):,} files of the shelf that both decode", ours,
                   "`deark` under `xargs -P2`", theirs, Goal(8), is_headline=True)


def _warm_cache(rig: Rig, shelf: Path) -> Row:
    cache = rig.scratch / "cache"
    command = rig.decode(shelf, "-j2", "--carve", cache=cache)
    contestants = [Contestant(command, [rig.output, cache], DAMAGE_TOO),
                   Contestant(command, [rig.output], DAMAGE_TOO)]
    require_same_output(rig, contestants)
    cold, warm = race(contestants, 3)
    count = sum(path.is_file() for path in shelf.rglob("*"))
    return compare(f"All {count:,} files of the shelf, `--carve`, warm cache", warm,
                   "a cold cache", cold, Goal(4))


def measure(rig: Rig) -> Iterator[Row]:
    if rig.shelf is None:
        return
    shelf = rig.bring(rig.shelf)
    if shutil.which("deark"):
        yield _beside_deark(rig, shelf)
    yield _warm_cache(rig, shelf)
