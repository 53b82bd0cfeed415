"""ROMs in which the places of tiles are known."""
import json
from dataclasses import dataclass
from pathlib import Path

TILE = 16
NES_HEADER = 16
HELD_OUT_EVERY = 3


@dataclass
class Rom:
    path: Path
    layout: str  # gb or nes
    source: str  # assets: all tiles are known; trace: only those seen in video memory
    ranges: list[tuple[int, int]]  # half-open, in the image
    is_fitted: bool = False  # whether the search's weights were fitted to it

    def image(self) -> bytes:
        return self.path.read_bytes()[NES_HEADER if self.layout == "nes" else 0:]


def load(truth: Path, folder: Path) -> list[Rom]:
    """`folder` has each ROM as OWNER/REPOSITORY/PATH."""
    roms = [Rom(folder / entry["file"]["repo"] / entry["file"]["path"], entry["layout"],
                entry["source"], [(start, end) for start, end in entry["ranges"]])
            for entry in json.loads(truth.read_text())]
    for number, rom in enumerate(rom for rom in roms if rom.source == "trace"):
        rom.is_fitted = number % HELD_OUT_EVERY != 0
    return roms
