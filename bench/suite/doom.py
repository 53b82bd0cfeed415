"""A whole IWAD, Debian's Freedoom 2, beside deutex."""
from collections.abc import Iterator
from pathlib import Path

from PIL import Image  # type: ignore[import]

from .race import Contestant, Gauge, race
from .rig import Rig, read_manifest, require
from .row import Goal, Row, compare

IWAD = Path("/usr/share/games/doom/freedoom2.wad")
DEUTEX = "/usr/games/deutex"
WORK = "Freedoom 2's IWAD"


def _visible_colors(path: Path) -> bytes:
    with Image.open(path) as picture:
        backdrop = Image.new("RGBA", picture.size, "magenta")
        return bytes(Image.alpha_composite(backdrop, picture.convert("RGBA")).tobytes())


def _require_same_patches(ours: Path, theirs: Path) -> None:
    """deutex writes only the patches that a texture uses."""
    patches = list(theirs.glob("patches/*.png"))
    require(len(patches) > 0, "deutex has written no patch")
    for path in patches:
        twin = ours / "patches" / f"{path.stem.upper()}.png"
        require(_visible_colors(twin) == _visible_colors(path), f"{twin} and {path} differ")


def measure(rig: Rig) -> Iterator[Row]:
    require(IWAD.exists(), "the package freedoom is not installed")
    source, folder = rig.bring(IWAD), rig.scratch / "deutex"
    source.with_name("doom2.wad").symlink_to(source)  # deutex looks for the game by this name
    gauge = Gauge(rig.scratch / "doom-memory")
    us = Contestant(rig.decode(source), [rig.output])
    peer = Contestant([DEUTEX, "-doom2", source.parent, "-dir", folder, "-png", "-xtract", source],
                      [folder], empty_folders=[folder])
    Contestant(gauge.around(us.command), us.leavings).rehearse()
    peer.rehearse()
    require(all(line["status"] in ("ok", "unknown") for line in read_manifest(rig.output)),
            "a part of the IWAD is reported as damaged")
    _require_same_patches(rig.output / source.name, folder)
    ours, theirs = race([us, peer], 5)
    yield compare(f"{WORK} to PNG, WAV and maps", ours, "`deutex -xtract`", theirs, Goal(3))
    yield Row(f"{WORK}: the largest process", "MiB", gauge.peak_mib(), goal=Goal(at_most=128))
