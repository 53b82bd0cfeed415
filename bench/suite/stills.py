"""A large ILBM and large BMPs to PNG, beside the fastest of the programs that read them."""
from collections.abc import Iterator

from .animations import against_fastest, rivals_for, speckled_scene
from .rig import Rig, output_of
from .row import Row

SIZE = (4096, 3072)


def measure(rig: Rig) -> Iterator[Row]:
    ppm, ilbm, indexed, rgb = (rig.scratch / name
                               for name in ("large.ppm", "large.lbm", "indexed.bmp", "rgb.bmp"))
    scene = speckled_scene(SIZE, 0)
    scene.save(indexed)
    for path in (rgb, ppm):
        scene.convert("RGB").save(path)
    ilbm.write_bytes(output_of(["ppmtoilbm", "-quiet", "-maxplanes", "8", "-compress", ppm]))
    for kind, source in (("ILBM of 8 planes", ilbm), ("BMP of 8 bits", indexed),
                         ("BMP of 24 bits", rgb)):
        yield against_fastest(rig, f"{kind} to PNG, {SIZE[0]}x{SIZE[1]}", source,
                              rivals_for(rig, source))
