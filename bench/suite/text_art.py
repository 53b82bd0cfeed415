"""A folder of ANSI art, beside Ansilove."""
import random
from collections.abc import Iterator
from pathlib import Path

from PIL import Image  # type: ignore[import]

from .race import Contestant, race
from .rig import Rig, read_manifest, require
from .row import Goal, Row, compare

MADE_UP_COUNT = 400
REAL_COUNT_MIN = 100  # fewer would measure how the programs start
ROUNDS = 3
GLYPH_HEIGHT = 16


def _made_up_art(seed: int) -> bytes:
    """Rows of coloured blocks and gaps, all shorter than the screen is wide."""
    chance = random.Random(seed)
    art = bytearray()
    for _ in range(chance.randint(20, 80)):
        for _ in range(13):
            art += b"\x1b[%d;%d;%dm" % (chance.randrange(2), chance.randint(30, 37),
                                        chance.randint(40, 47))
            art += bytes(chance.choices(b"  \xb0\xb1\xb2\xdb\xdb\xdc\xdf")) * chance.randint(1, 6)
        art += b"\x1b[0m\r\n"
    return bytes(art)


def _gather(rig: Rig, folder: Path) -> tuple[list[Path], bool]:
    real = rig.find_samples("*.[Aa][Nn][Ss]")
    is_real = len(real) >= REAL_COUNT_MIN
    works = map(Path.read_bytes, real) if is_real else map(_made_up_art, range(MADE_UP_COUNT))
    folder.mkdir()
    sources: list[Path] = []
    for art in works:
        if art.count(b"\x1b[") >= 2:  # some files of that name are plain text
            sources.append(folder / f"{len(sources):04}.ans")
            sources[-1].write_bytes(art)
    return sources, is_real


def _has_same_size(ours: Path, theirs: Path) -> bool:
    """The fonts differ, and Ansilove may add or drop a black row at the foot."""
    with Image.open(ours) as first, Image.open(theirs) as second:
        return bool(first.width == second.width
                    and abs(first.height - second.height) <= GLYPH_HEIGHT)


def measure(rig: Rig) -> Iterator[Row]:
    folder, results, names = (rig.scratch / name for name in ("ansi", "ansilove", "ansi-names"))
    sources, is_real = _gather(rig, folder)
    names.write_text("".join(f"{results / path.stem}.png\0{path}\0" for path in sources))
    contestants = [Contestant(rig.decode(folder, "-j2"), [rig.output]),
                   Contestant(["xargs", "-0", "-a", names, "-n2", "-P2", "ansilove", "-q", "-o"],
                              [results], empty_folders=[results])]
    for contestant in contestants:
        contestant.rehearse()
    require([line["format"] for line in read_manifest(rig.output)] == ["ansi"] * len(sources),
            "not every file was taken for ANSI art")
    alike = sum(_has_same_size(rig.output / folder.name / path.name / "screen.png",
                               results / f"{path.stem}.png") for path in sources)
    require(alike >= 0.9 * len(sources), "Ansilove's pictures have other sizes")
    ours, theirs = race(contestants, ROUNDS)
    yield compare(f"{len(sources)} {'real' if is_real else 'made-up'} ANSI files to PNG", ours,
                  "`ansilove` under `xargs -P2`", theirs, Goal(5))
