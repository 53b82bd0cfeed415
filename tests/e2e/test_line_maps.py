"""The lines and things of Doom's and Build's levels, as Tiled itself reads them."""

from support import CORPUS, decode
from tiled import needs_tiled, saved_by_tiled

pytestmark = needs_tiled


def properties_of(item):
    return {each["name"]: each["value"] for each in item["properties"]}


def line_of(item):
    ends = [(item["x"] + end["x"], item["y"] + end["y"]) for end in item["polyline"]]
    return *ends, properties_of(item)


def thing_of(item):
    assert item["point"]
    return (item["x"], item["y"]), properties_of(item)


def contents_of(level):
    layers = {layer["name"]: layer["objects"] for layer in level["layers"]}
    assert list(layers) == ["lines", "things"]
    return list(map(line_of, layers["lines"])), list(map(thing_of, layers["things"]))


def arguments(*values):
    return {f"arg{number}": value for number, value in enumerate(values)}


def test_doom_and_hexen_levels_are_turned_so_that_y_runs_down():
    assert decode(CORPUS / "doom/DOOM2.WAD").status == 0
    paths = [f"out/DOOM2.WAD/levels/{name}.tmj" for name in ("MAP01", "MAP02")]
    doom, hexen = map(contents_of, saved_by_tiled(paths))
    assert doom[0] == [
        ((0, 0), (256, 0), dict(flags=1, special=0, tag=0, front_sector=0)),
        ((256, 0), (0, 128), dict(flags=4, special=0, tag=0, front_sector=0, back_sector=1)),
        ((0, 128), (0, 0), dict(flags=0, special=11, tag=5)),
    ]
    assert doom[1] == [
        ((64, 32), dict(angle=90, type=1, flags=7)),
        ((164, 16), dict(angle=-45, type=3001, flags=12)),
        ((-6, -4), dict(angle=0, type=9, flags=0)),
    ]
    line = dict(flags=4, special=12, front_sector=0, back_sector=1, **arguments(1, 2, 3, 4, 5))
    assert hexen[0][1] == ((256, 0), (0, 128), line)
    thing = dict(tid=7, z=-8, angle=90, type=1, flags=2, special=80, **arguments(1, 2, 3, 4, 5))
    assert hexen[1] == [((64, 32), thing)]


def test_build_and_blood_levels_have_sixteen_units_a_pixel():
    assert decode(CORPUS / "buildengine").status == 0
    paths = [f"out/buildengine/{name}.MAP/level.tmj" for name in ("ROOM", "CRYPT")]
    wall = dict(flags=0x8001, lotag=3, hitag=4)
    for lines, things in map(contents_of, saved_by_tiled(paths)):
        assert lines == [
            ((0, 0), (256, 0), dict(wall, next_sector=-1, tile=20)),
            ((256, 0), (0, 128), dict(wall, next_sector=0, tile=21)),
            ((0, 128), (0, 0), dict(wall, next_sector=-1, tile=22)),
        ]
        assert things == [
            ((-1, 18), dict(z=-70000, flags=1, tile=7, sector=2, angle=1536, lotag=5, hitag=6)),
            ((64, 32), dict(z=0, angle=512, sector=0)),
        ]
