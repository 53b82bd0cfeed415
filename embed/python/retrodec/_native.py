"""What we use of retrodec.h, for ctypes.

No Python code is ever called from C. So the GIL is free during every call, and no exception can be
lost on its way through the library.
"""

import ctypes
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from ctypes import POINTER, Structure
from ctypes import c_bool, c_char, c_char_p, c_int, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from ._errors import Error, RunError, UsageError, printable

FOLDER = Path(__file__).resolve().parent / "lib"
BAD_OPTION = 5
FROM_MEMORY = 1
IDENTIFY_ONLY = 2


class Fault(Structure):
    _fields_ = [("offset", c_uint64), ("kind", c_int), ("message", c_char * 256)]

    def __str__(self) -> str:
        return printable(self.message.decode())

    def exception(self) -> Error:
        return (UsageError if self.kind == BAD_OPTION else RunError)(str(self))


class Config(Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("flags", c_uint32),
        ("helper_folder", c_char_p),
        ("plugin_paths", POINTER(c_char_p)),
    ]


class Format(Structure):
    _fields_ = [("id", c_char_p), ("description", c_char_p), ("json", c_char_p)]


class Input(Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("origin", c_int),
        ("name", c_char_p),
        ("bytes", c_char_p),
        ("size", c_size_t),
        ("path", c_char_p),
        ("descriptor", c_int),
    ]


class Route(Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("flags", c_uint32),
        ("paths", POINTER(c_char_p)),
        ("options", POINTER(c_char_p)),
        ("subject", POINTER(Input)),
        ("companions", POINTER(POINTER(Input))),
    ]


class Shape(Structure):
    """retrodec_artifact."""

    _fields_ = [
        ("name", c_char_p),
        ("kind", c_int),
        ("width", c_uint32),
        ("height", c_uint32),
        ("pixel_size", c_uint32),
        ("palette", c_void_p),
        ("palette_count", c_uint32),
        ("aspect_width", c_uint32),
        ("aspect_height", c_uint32),
        ("frame_ms", c_uint32),
        ("rate", c_uint32),
        ("channels", c_uint32),
        ("bits", c_uint32),
        ("has_origin", c_bool),
        ("origin_x", c_int32),
        ("origin_y", c_int32),
    ]


class Kept(Structure):
    _fields_ = [("artifact", POINTER(Shape)), ("bytes", c_void_p), ("size", c_size_t)]

    def copy_bytes(self) -> bytes:
        """ctypes.string_at takes a C int for the size."""
        return (c_char * int(self.size)).from_address(self.bytes).raw


class File(Structure):
    _fields_ = [("line", c_char_p), ("on_disk", c_char_p), ("artifacts", POINTER(POINTER(Kept)))]

    def kept(self) -> Iterator[Kept]:
        for pointer in self.artifacts:
            if not pointer:
                return
            yield pointer.contents


class Totals(Structure):
    _fields_ = [("counts", c_uint64 * 5), ("error", Fault), ("cache_error", Fault)]


def load() -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(FOLDER / "libretrodec.so"))
    except OSError as cause:
        raise ImportError(f"retrodec needs `pip install`, on this machine: {cause}") from cause


lib = load()


class Handle(c_void_p):
    """Owns a pointer from the moment that C returns it, so that not even Ctrl-C can leak it."""

    destroy: Any
    process: int | None = None  # that of its threads and workers, if a fork may have come between

    def is_foreign(self, current_process: Callable[[], int] = os.getpid) -> bool:
        """The default argument outlasts this module's globals when Python exits."""
        return self.process not in (None, current_process())

    def close(self) -> None:
        if not self.is_foreign():
            pointer, self.value = self.value, None
            self.destroy(pointer)

    def __del__(self) -> None:
        self.close()


class LibraryHandle(Handle):
    destroy = lib.retrodec_close


class WalkHandle(Handle):
    destroy = lib.retrodec_walk_close


class Guard:
    """Lends a handle to one thread at a time, until it is closed, and in this process alone."""

    def __init__(self, handle: Handle, what: str) -> None:
        handle.process = os.getpid()
        self._handle = handle
        self._what = what
        self._lock = threading.RLock()  # a signal handler may close it in the middle of a call
        self._is_lent = self._is_closed = False

    def check(self) -> None:
        if self._handle.is_foreign():
            raise UsageError(f"this {self._what} was made before a fork: make one in each process")
        if self._is_closed:
            raise UsageError(f"this {self._what} is closed")

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        self.check()
        with self._lock:
            was_lent = self._is_lent
            try:
                self._is_lent = True
                self.check()
                return function(self._handle, *arguments)
            finally:
                self._is_lent = was_lent
                if self._is_closed:
                    self.close()

    def close(self) -> None:
        self._is_closed = True
        if not self._handle.is_foreign():
            with self._lock:
                if not self._is_lent:
                    self._handle.close()


def declare(name: str, result: Any, *parameters: Any) -> None:
    function = getattr(lib, f"retrodec_{name}")
    function.restype = result
    function.argtypes = parameters


declare("version", c_char_p)
declare("open", LibraryHandle, POINTER(Config), POINTER(Fault))
declare("close", None, c_void_p)
declare("format_at", POINTER(Format), c_void_p, c_size_t)
declare("walk_open", WalkHandle, c_void_p, POINTER(Route), POINTER(Fault))
declare("walk_next", POINTER(Totals), c_void_p, c_uint32, POINTER(POINTER(File)))
declare("walk_close", None, c_void_p)
declare("file_free", None, POINTER(File))


def null_ended(item_type: Any, items: Sequence[object]) -> Any:
    return (item_type * (len(items) + 1))(*items)


def c_text(text: "str | os.PathLike[str] | os.PathLike[bytes]") -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise UsageError(f"{text!r} has a NUL in it")
    return encoded
