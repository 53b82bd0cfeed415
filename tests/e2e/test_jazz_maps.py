"""Tiled's own renderer must draw a level's map as we draw the level."""

import json
from pathlib import Path

from support import CORPUS, decode
from tiled import Image, drawn_by_tiled, needs_tiled

pytestmark = needs_tiled

TILE = 32


def cell_pixels(picture, x, y):
    """Premultiplied, so that the colour of a clear pixel does not count."""
    cell = picture.crop((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE))
    return cell.convert("RGBA").convert("RGBa").tobytes()


def test_a_level_differs_only_in_dark_cells():
    assert decode(CORPUS / "jazz/LEVEL1.000").status == 0
    folder = Path("out/LEVEL1.000")
    level = json.loads((folder / "level.tmj").read_text())
    assert [sheet["image"] for sheet in level["tilesets"]] == ["tiles.png", "spare_tiles.png"]
    dark = next(layer["data"] for layer in level["layers"] if layer["name"] == "dark")

    ours, theirs = Image.open(folder / "level.png"), drawn_by_tiled(folder / "level.tmj")
    assert ours.size == theirs.size
    differing = [
        (x, y)
        for y in range(level["height"])
        for x in range(level["width"])
        if cell_pixels(ours, x, y) != cell_pixels(theirs, x, y)
    ]
    assert differing, "the level should have dark cells with clear pixels"
    assert [(x, y) for x, y in differing if not dark[y * level["width"] + x]] == []
