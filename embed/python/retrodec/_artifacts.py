# mypy: disable-error-code="import"
"""What a file is decoded into. Pixels and samples are read from the PNG or WAV when first used."""

import io
import json
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from ._errors import Error
from ._native import Kept

if TYPE_CHECKING:
    import PIL.Image

Kind = Literal["picture", "sound", "map", "facts", "data", "member"]
Mode = Literal["P", "RGB", "RGBA"]

KINDS: dict[int, Kind] = {1: "picture", 2: "sound", 3: "map", 4: "facts", 5: "data", 6: "member"}
MODES: dict[int, Mode] = {1: "P", 3: "RGB", 4: "RGBA"}
PNG_SIGNATURE_SIZE = 8
PNG_CHUNK_HEAD = struct.Struct(">I4s")
PNG_CHUNK_CHECK_SIZE = 4
WAV_HEAD = struct.Struct("<36x4sI")
OPAQUE = b"\xff"
CLEAR = b"\0"


@dataclass(frozen=True)
class Artifact:
    """One of the files that `retrodec decode` would write."""

    name: str
    """A safe relative path, such as `frames/000.png`."""
    kind: Kind
    data: bytes = field(repr=False)

    def open(self) -> io.BytesIO:
        """The data as a file, for `PIL.Image.open`, `wave.open` and the like."""
        return io.BytesIO(self.data)

    def _refuse(self) -> Error:
        """A worker made the data, and a subverted one may have lied."""
        return Error(f"the decoder's {self.name!r} is not what it said")


@dataclass(frozen=True)
class Picture(Artifact):
    """A PNG. `numpy.asarray` gives (height, width) indices, or (height, width, 3 or 4) colours."""

    width: int
    height: int
    mode: Mode
    """As Pillow names it. `P` is indexed."""
    aspect: tuple[int, int]
    """The width and height of one pixel."""
    origin: tuple[int, int] | None
    """The point by which a sprite is placed, right of and below its corner."""
    frame_ms: int | None
    """How long it lasts, if the pictures of its folder are an animation."""

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @cached_property
    def pixels(self) -> bytes:
        """Rows from the top, without padding. Of an APNG, the first frame."""
        stride = 1 + self.width * len(self.mode)  # each row starts with its filter, which is none
        try:
            rows = zlib.decompressobj().decompress(self._chunk(b"IDAT"), stride * self.height + 1)
        except zlib.error as cause:
            raise self._refuse() from cause
        if len(rows) != stride * self.height or any(rows[::stride]):
            raise self._refuse()
        return b"".join(rows[start + 1:start + stride] for start in range(0, len(rows), stride))

    @cached_property
    def palette(self) -> tuple[tuple[int, int, int, int], ...] | None:
        """Red, green, blue and alpha for each index. None unless the mode is `P`."""
        if self.mode != "P":
            return None
        colors = self._chunk(b"PLTE")
        alphas = self._chunk(b"tRNS").ljust(len(colors) // 3, OPAQUE)
        return tuple(zip(colors[0::3], colors[1::3], colors[2::3], alphas))

    def to_image(self) -> "PIL.Image.Image":
        """A new Pillow image, with the same indices, palette and transparency."""
        import PIL.Image

        image = PIL.Image.frombytes(self.mode, self.size, self.pixels)
        if self.mode == "P":
            image.putpalette(self._chunk(b"PLTE"))
        if alphas := self._chunk(b"tRNS"):
            # As Pillow reads a PNG. Only an index survives saving as a GIF.
            has_one_key = alphas.replace(OPAQUE, b"") == CLEAR
            image.info["transparency"] = alphas.index(CLEAR) if has_one_key else alphas
        return image

    @property
    def __array_interface__(self) -> dict[str, Any]:
        channels = () if self.mode == "P" else (len(self.mode),)
        return array_interface(self.pixels, "|u1", (self.height, self.width, *channels))

    def _chunk(self, tag: bytes) -> bytes:
        return b"".join(body for found, body in png_chunks(self.data) if found == tag)


@dataclass(frozen=True)
class Sound(Artifact):
    """A PCM WAV. `numpy.asarray` gives (frames, channels) of uint8 or int16."""

    rate: int
    channels: int
    bits: int
    """8: unsigned, with silence at 128. 16: signed."""

    @property
    def samples(self) -> memoryview:
        """A sequence of numbers, with the channels interleaved."""
        pcm = self._pcm()
        return pcm.cast("h") if self.bits == 16 else pcm

    @property
    def frames(self) -> int:
        return len(self.samples) // self.channels

    @property
    def __array_interface__(self) -> dict[str, Any]:
        number = "<i2" if self.bits == 16 else "|u1"
        return array_interface(self._pcm(), number, (self.frames, self.channels))

    def _pcm(self) -> memoryview:
        tag, size = WAV_HEAD.unpack(self.data[:WAV_HEAD.size].ljust(WAV_HEAD.size))
        pcm = memoryview(self.data)[WAV_HEAD.size:][:size]
        if tag != b"data" or len(pcm) != size or size % (self.channels * self.bits // 8) != 0:
            raise self._refuse()
        return pcm


@dataclass(frozen=True)
class Document(Artifact):
    """JSON: facts, or a Tiled map."""

    @cached_property
    def value(self) -> Any:
        try:
            return json.loads(self.data)
        except ValueError as cause:
            raise self._refuse() from cause


def png_chunks(png: bytes) -> Iterator[tuple[bytes, memoryview]]:
    place = PNG_SIGNATURE_SIZE
    while place + PNG_CHUNK_HEAD.size <= len(png):
        size, tag = PNG_CHUNK_HEAD.unpack_from(png, place)
        place += PNG_CHUNK_HEAD.size
        yield tag, memoryview(png)[place:place + size]
        place += size + PNG_CHUNK_CHECK_SIZE


def array_interface(data: object, number: str, shape: tuple[int, ...]) -> dict[str, Any]:
    """NumPy trusts the shape, so the data's size must have been checked against it."""
    return {"version": 3, "data": data, "typestr": number, "shape": shape}


def copy_artifact(kept: Kept) -> Artifact:
    shape = kept.artifact.contents
    name, kind, data = shape.name.decode(), KINDS[shape.kind], kept.copy_bytes()
    if kind == "picture":
        aspect = shape.aspect_width, shape.aspect_height
        return Picture(
            name,
            kind,
            data,
            width=shape.width,
            height=shape.height,
            mode=MODES[shape.pixel_size],
            aspect=aspect if all(aspect) else (1, 1),
            origin=(shape.origin_x, shape.origin_y) if shape.has_origin else None,
            frame_ms=shape.frame_ms or None,
        )
    if kind == "sound":
        return Sound(name, kind, data, rate=shape.rate, channels=shape.channels, bits=shape.bits)
    return (Document if kind in ("map", "facts") else Artifact)(name, kind, data)
