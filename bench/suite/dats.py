"""Checking a ROM set against a DAT, beside hashing it."""
import hashlib
import json
import random
import zlib
from collections.abc import Iterator
from pathlib import Path

from .race import Contestant, race
from .rig import Rig, output_of, require
from .row import Goal, Row, compare

ROM_COUNT = 2_000
ENTRY_COUNT = 100_000
BANK_SIZE = 16 * 1024
BANK_COUNTS = (2, 4, 8, 16, 32)
ROUNDS = 7


def _entry(name: str, image: bytes) -> dict[str, str]:
    return {"name": name, "size": str(len(image)), "crc": f"{zlib.crc32(image):08x}",
            "sha1": hashlib.sha1(image).hexdigest()}


def _write_roms(folder: Path) -> list[dict[str, str]]:
    """NES files are the worst case: each is hashed with its header and without."""
    folder.mkdir()
    noise = random.Random(1)
    entries = []
    for number in range(ROM_COUNT):
        banks = BANK_COUNTS[number % len(BANK_COUNTS)]
        image = noise.randbytes(banks * BANK_SIZE)
        (folder / f"{number}.nes").write_bytes(b"NES\x1a" + bytes([banks]) + bytes(11) + image)
        entries.append(_entry(f"Game {number} (World)", image))
    return entries


def _logiqx(entries: list[dict[str, str]]) -> str:
    game = ('<game name="{name}">\n <description>{name}</description>\n'
            ' <rom name="{name}.nes" size="{size}" crc="{crc}" sha1="{sha1}"/>\n</game>\n')
    return "<datafile>\n" + "".join(map(game.format_map, entries)) + "</datafile>\n"


def _clrmamepro(entries: list[dict[str, str]]) -> str:
    game = ('game (\n name "{name}"\n description "{name}"\n'
            ' rom ( name "{name}.nes" size {size} crc {crc} sha1 {sha1} )\n)\n')
    return "".join(map(game.format_map, entries))


def _identify(rig: Rig, source: Path, text: str, file_count: int) -> Contestant:
    dat = rig.scratch / "list.dat"
    dat.write_text(text)
    command = [rig.retrodec, "identify", "--json", "-j2", "--dat", dat, source]
    ours = Contestant([str(word) for word in command], [])
    lines = [json.loads(line) for line in output_of(ours.command).splitlines()]
    require([len(line["dat"]) for line in lines] == [1] * file_count,
            "retrodec does not match each ROM once")
    return ours


def measure(rig: Rig) -> Iterator[Row]:
    folder = rig.scratch / "roms"
    entries = _write_roms(folder)
    pipeline = 'find "$1" -type f -print0 | xargs -0 -P2 -n250 sha1sum'
    peer = Contestant(["sh", "-c", pipeline, "sh", folder], [])
    ours, theirs = race([_identify(rig, folder, _logiqx(entries), ROM_COUNT), peer], ROUNDS)
    yield compare("`identify --dat`, 2,000 NES ROMs of 32 to 512 KiB", ours,
                  "`sha1sum` under `xargs -P2`", theirs, Goal(at_most=1.5))
    entries += [_entry(f"Lost game {number} (World)", str(number).encode())
                for number in range(ENTRY_COUNT - ROM_COUNT)]
    for dialect, write in (("Logiqx", _logiqx), ("clrmamepro", _clrmamepro)):
        [cost] = race([_identify(rig, folder / "0.nes", write(entries), 1)], ROUNDS)
        yield Row(f"Loading a {dialect} DAT of 100,000 entries", "ms", 1e3 * cost.seconds,
                  goal=Goal(at_most=1000))
