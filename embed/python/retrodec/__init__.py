"""Decodes the pictures, sounds and levels of retro games, in a sandbox.

    for result in retrodec.walk("games.zip"):
        for picture in result.pictures:
            picture.to_image().show()

`identify`, `decode`, `walk` and `formats` are the methods of a `Decoder`, with workers that last
for that one call.
"""

from . import _native
from ._artifacts import Artifact, Document, Kind, Picture, Sound
from ._decoder import Decoder, OneShot as _OneShot, Source
from ._errors import Error, ErrorKind, RunError, UsageError
from ._results import DecodeError, Result, Status, UnknownFormatError
from ._walk import Walk

__all__ = [
    "Artifact",
    "DecodeError",
    "Decoder",
    "Document",
    "Error",
    "ErrorKind",
    "Kind",
    "Picture",
    "Result",
    "RunError",
    "Sound",
    "Source",
    "Status",
    "UnknownFormatError",
    "UsageError",
    "Walk",
    "decode",
    "formats",
    "identify",
    "walk",
]

__version__: str = _native.lib.retrodec_version().decode()

_one_shot = _OneShot()
identify = _one_shot.identify
decode = _one_shot.decode
walk = _one_shot.walk
formats = _one_shot.formats
