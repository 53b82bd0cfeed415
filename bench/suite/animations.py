"""A large GIF and a long FLC to PNG, beside the fastest of the programs that read them."""
import itertools
import random
import shutil
import struct
from collections.abc import Iterator
from pathlib import Path

from PIL import Image  # type: ignore[import]

from .peers import FFMPEG
from .race import Contestant, race
from .rig import CORPUS, Command, Rig, require
from .row import Goal, Row, compare

GIF_SIZE = (4096, 3072)
SCREEN = (320, 200)
FRAME_COUNT = 1000
SCENE_COUNT = 20
FLC, FRAME, COLORS, RUNS, CHANGED_BYTES = 0xAF12, 0xF1FA, 4, 15, 12
MOVING_ROWS = 50
NETPBM_READERS = {".gif": "giftopnm", ".lbm": "ilbmtoppm", ".bmp": "bmptopnm"}


def speckled_scene(size: tuple[int, int], seed: int) -> Image.Image:
    """Our hills, tiled, with a speckle in one pixel of eight so that they pack like drawn art."""
    with Image.open(CORPUS / "pictures/HILLS.GIF") as small:
        tile = small.resize(SCREEN, Image.NEAREST)
    scene = tile.resize(size)
    for corner in itertools.product(range(0, size[0], tile.width), range(0, size[1], tile.height)):
        scene.paste(tile, corner)
    noise = Image.frombytes("L", size, random.Random(seed).randbytes(size[0] * size[1]))
    scene.paste(Image.frombytes("P", size, noise.tobytes()),
                mask=noise.point(lambda level: 255 if level < 32 else 0))
    return scene


def _chunk(kind: int, body: bytes) -> bytes:
    body += bytes(len(body) % 2)
    return struct.pack("<IH", 6 + len(body), kind) + body


def _frame(*chunks: bytes) -> bytes:
    return _chunk(FRAME, struct.pack("<H8x", len(chunks)) + b"".join(chunks))


def _runs(scene: Image.Image) -> list[list[tuple[int, int]]]:
    """For each row, the length and the index of each run."""
    pixels = scene.tobytes()
    rows = (pixels[at:at + scene.width] for at in range(0, len(pixels), scene.width))
    return [[(len(list(run)), index) for at in range(0, len(row), 127)
             for index, run in itertools.groupby(row[at:at + 127])] for row in rows]


def _flc() -> bytes:
    """Each frame but the first redraws a band of the screen."""
    scenes = [speckled_scene(SCREEN, seed) for seed in range(SCENE_COUNT)]
    whole = b"".join(b"\0" + bytes(itertools.chain(*row)) for row in _runs(scenes[0]))
    frames = [_frame(_chunk(COLORS, b"\1\0\0\0" + bytes(scenes[0].getpalette())),
                     _chunk(RUNS, whole))]
    changes = [[bytes([len(row)]) + b"".join(struct.pack("BbB", 0, -length, index)
                                             for length, index in row)
                for row in _runs(scene)] for scene in scenes]
    for number in range(1, FRAME_COUNT):
        top = number * 7 % (SCREEN[1] - MOVING_ROWS)
        band = b"".join(changes[number % SCENE_COUNT][top:top + MOVING_ROWS])
        frames.append(_frame(_chunk(CHANGED_BYTES, struct.pack("<HH", top, MOVING_ROWS) + band)))
    body = b"".join(frames)
    header = struct.pack("<I6HI", 128 + len(body), FLC, FRAME_COUNT, *SCREEN, 8, 3, 40)
    return header.ljust(128, b"\0") + body


def _colors(path: Path) -> bytes:
    with Image.open(path) as picture:
        return bytes(picture.convert("RGB").tobytes())


def against_fastest(rig: Rig, work: str, source: Path, rivals: dict[str, Command]) -> Row:
    """Each rival writes its pictures to the folder `peer`, under names that sort."""
    folder = rig.scratch / "peer"
    ours = Contestant(rig.decode(source), [rig.output])
    ours.rehearse()
    expected = sorted(rig.output.rglob("*.png"))
    theirs = {name: Contestant(command, [folder], empty_folders=[folder])
              for name, command in rivals.items()}
    heat = {}  # one run each, since the slowest takes many seconds
    for name, rival in theirs.items():
        heat[name] = rival.run().seconds
        found = sorted(folder.iterdir())
        require(len(found) == len(expected) and _colors(found[-1]) == _colors(expected[-1]),
                f"{name} gives other pictures for {source.name}")
    fastest = min(heat, key=heat.__getitem__)
    our_cost, their_cost = race([ours, theirs[fastest]], 3)
    return compare(work, our_cost, f"`{fastest}`", their_cost, Goal(3))


def rivals_for(rig: Rig, source: Path) -> dict[str, Command]:
    folder = rig.scratch / "peer"
    rivals: dict[str, Command] = {"ffmpeg": [*FFMPEG, source, folder / "%04d.png"]}
    if shutil.which("deark"):
        rivals["deark"] = ["deark", "-q", "-maxfiles", "9999", "-od", folder, source]
    reader = NETPBM_READERS.get(source.suffix)
    if reader and shutil.which(reader):
        rivals[f"{reader}, pnmtopng"] = ["sh", "-c", f'{reader} "$0" | pnmtopng > "$1"', source,
                                         folder / "image.png"]
    return rivals


def measure(rig: Rig) -> Iterator[Row]:
    gif, flc = rig.scratch / "large.gif", rig.scratch / "long.flc"
    speckled_scene(GIF_SIZE, 0).save(gif, interlace=False, optimize=False)
    yield against_fastest(rig, f"GIF to PNG, {GIF_SIZE[0]}x{GIF_SIZE[1]}", gif,
                          rivals_for(rig, gif))
    flc.write_bytes(_flc())
    yield against_fastest(rig, f"FLC to PNG, {FRAME_COUNT:,} frames of {SCREEN[0]}x{SCREEN[1]}",
                          flc, rivals_for(rig, flc))
