"""Every kind of map keeps its cells and objects when Tiled opens it and saves it again."""

import json
import struct
from pathlib import Path

from support import BUILD, CORPUS, decode, write
from tiled import needs_tiled, saved_by_tiled

pytestmark = needs_tiled

FLIPPED = 1 << 31


def object_of(item):
    shape = {key: item.get(key) for key in "name x y width height point polyline".split()}
    return shape, {each["name"]: each["value"] for each in item.get("properties", [])}


def content_of(layer):
    return layer["data"] if "data" in layer else [object_of(item) for item in layer["objects"]]


def has_a_tileset_for_every_cell(level):
    cells = {cell & ~FLIPPED for layer in level["layers"] for cell in layer.get("data", [])}
    ids = [range(s["firstgid"], s["firstgid"] + s["tilecount"]) for s in level["tilesets"]]
    return all(any(cell in each for each in ids) for cell in cells - {0})


def harm_to(paths):
    harm = []
    for path, saved in zip(paths, saved_by_tiled(paths), strict=True):
        level = json.loads(path.read_text())
        if not has_a_tileset_for_every_cell(level):
            harm.append(f"{path}: a cell has no tile set")
        for ours, theirs in zip(level["layers"], saved["layers"], strict=True):
            if content_of(ours) != content_of(theirs):
                harm.append(f"{path}: layer {ours['name']} has changed")
    return harm


def kinds_of_map(out, lines):
    """One map for each format, folder of artifacts, set of layers and pattern of tile sets."""
    kinds = {}
    for path, line in sorted(lines.items()):
        for name in filter(lambda name: name.endswith(".tmj"), line.get("artifacts", [])):
            file = Path(out, line["output"], name)
            level = json.loads(file.read_text())
            layers = tuple(layer["name"] for layer in level["layers"])
            sheets = tuple("image" in tileset for tileset in level["tilesets"])
            kinds.setdefault((line["format"], Path(name).parent, layers, sheets), (path, file))
    return kinds.values()


def test_the_maps_of_the_corpus_with_and_without_their_companions():
    together = kinds_of_map("together", decode(CORPUS, out="together").lines)
    for number, path in enumerate(sorted({path for path, _ in together})):
        source = CORPUS.parent / path
        if source.is_file():
            write(Path("apart", str(number), source.name), source.read_bytes())
    alone = []
    for source in Path("apart").glob("*/*"):
        out = Path("alone", source.parent.name)
        alone += kinds_of_map(out, decode(source, out=out).lines)
    assert together and alone
    assert harm_to([file for _, file in [*together, *alone]]) == []


def objects_in_tiled(source):
    assert decode(source).status == 0
    (saved,) = saved_by_tiled([Path("out", source, "map.tmj")])
    return [object_of(item) for item in saved["layers"][-1]["objects"]]


def test_tiled_shows_dukes_actors_by_name():
    cells = [0] * (128 * 90)
    cells[1], cells[2 * 128 + 3] = 0x3042, 0x3011
    write("duke", struct.pack(f"<{len(cells)}H", *cells))
    actors = objects_in_tiled("duke")
    found = [(shape["name"], shape["x"], shape["y"], own) for shape, own in actors]
    assert found == [("66", 16, 0, {"kind": 66}), ("exit", 48, 32, {"kind": 17})]


def test_tiled_shows_jills_objects_by_name():
    objects = b"".join(struct.pack("<Bhh26x", kind, 5 * kind, 7) for kind in (0, 1, 200))
    write("jill", bytes(16384) + struct.pack("<H", 3) + objects + bytes(70))
    found = [(shape["name"], shape["x"], own["kind"]) for shape, own in objects_in_tiled("jill")]
    assert found == [("player", 0, 0), ("apple", 5, 1), ("200", 1000, 200)]


def test_cells_before_between_and_beyond_the_sheets():
    cells = [0, 1, 3, 4, 3 | FLIPPED, 65536, 65537, 65538, 2 * 65536 + 65535]
    write("cells", struct.pack(f"<{len(cells)}I", *cells))
    plugins = BUILD / "tests/e2e/plugins/planes"
    assert decode("cells", "--plugin-dir", plugins, "--format", "planes").status == 0
    path = Path("out/cells/map.tmj")
    level = json.loads(path.read_text())
    assert level["layers"][0]["data"] == cells
    spans = [(tileset["firstgid"], tileset["tilecount"]) for tileset in level["tilesets"]]
    assert spans == [(1, 2), (3, 1), (4, 65533), (65537, 1), (65538, 131070)]
    assert harm_to([path]) == []
