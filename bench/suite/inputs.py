"""Large inputs, made from the corpus."""
import random
import struct
from pathlib import Path

from .rig import CORPUS

VOC_HEADER = b"Creative Voice File\x1a" + struct.pack("<HHH", 26, 0x114, 0x111F)
VOC_SOUND, VOC_NEW_SOUND = 1, 9
CODEC_PCM, CODEC_ADPCM4, CODEC_MULAW = 0, 1, 7
RATE, TIME_CONSTANT = 10000, 156


def sound_data(source: str, size: int, seed: int = 0) -> bytes:
    """Snippets of a corpus sound, in an order that no branch predictor can learn."""
    margin, snippet = 64, 200
    data = (CORPUS / "voc" / source).read_bytes()[margin:-margin]
    draw = random.Random(seed)
    starts = (draw.randrange(len(data) - snippet) for _ in range(size // snippet + 1))
    return b"".join(data[start:start + snippet] for start in starts)[:size]


def voc(codec: int, data: bytes) -> bytes:
    if codec == CODEC_MULAW:
        kind, fields = VOC_NEW_SOUND, struct.pack("<IBBH4x", RATE, 8, 1, codec)
    else:
        kind, fields = VOC_SOUND, bytes([TIME_CONSTANT, codec])
    length = (len(fields) + len(data)).to_bytes(3, "little")
    return VOC_HEADER + bytes([kind]) + length + fields + data + b"\0"


def write_small_sounds(folder: Path, count: int, smallest: int, largest: int) -> list[Path]:
    """Each is different, so that none is in the cache because of another."""
    stock = sound_data("TUNE.VOC", count + largest)
    draw = random.Random(count)
    folder.mkdir(parents=True)
    paths = [folder / f"{number:06}.voc" for number in range(count)]
    for start, path in enumerate(paths):
        path.write_bytes(voc(CODEC_PCM, stock[start:start + draw.randint(smallest, largest)]))
    return paths


def sprite_like_bytes(size: int) -> bytes:
    """Short runs of new bytes between short matches, at every scale of distance."""
    reach = 8192
    draw = random.Random(0)
    plain = bytearray(draw.randbytes(reach))
    while len(plain) < size:
        plain += draw.randbytes(max(0, draw.randint(-3, 4)))
        scale = reach >> draw.randint(1, 9)
        start = len(plain) - scale - draw.randrange(scale)
        plain += plain[start:start + 2 + draw.randrange(2 << draw.randrange(4))]
    return bytes(plain)
