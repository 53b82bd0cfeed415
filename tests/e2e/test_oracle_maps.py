"""Tiled's own renderer must draw an Oracle map as we do, to the last pixel."""

from pathlib import Path

import pytest
from support import CORPUS, decode
from tiled import Image, drawn_by_tiled, needs_tiled

pytestmark = needs_tiled


@pytest.mark.parametrize(
    "name, options",
    [("maps/group0-winter", []), ("dungeons/00-0", []), ("room", ["--opt", "room=0x404"])],
)
def test_a_map_draws_as_its_picture(name, options):
    assert decode(CORPUS / "oracle/island.gbc", *options).status == 0
    stem = Path("out/island.gbc", name)
    ours = Image.open(f"{stem}.png").convert("RGBA")
    theirs = drawn_by_tiled(f"{stem}.tmj").convert("RGBA")
    assert ours.size == theirs.size
    is_alike = ours.tobytes() == theirs.tobytes()  # too long for pytest to show
    assert is_alike
