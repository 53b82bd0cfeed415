"""Turns a call's arguments into the library's route."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from ctypes import POINTER, c_char_p, pointer, sizeof
from numbers import Real
from typing import Any

from ._errors import UsageError
from ._native import FROM_MEMORY, Input, Route, c_text, null_ended

DEFAULT_NAME = "bytes"
FLAGS = {b"animate", b"carve", b"extract", b"guess", b"no-render"}


def is_path(source: object) -> bool:
    return isinstance(source, (str, os.PathLike))


def spell_value(value: object) -> bytes:
    if isinstance(value, (str, os.PathLike)):
        return c_text(value)
    if isinstance(value, Real):  # NumPy's numbers too
        return str(int(value) if isinstance(value, bool) else value).encode()
    raise TypeError(f"an option takes text, a path or a number, not {type(value).__name__}")


def spell_option(name: bytes, value: object) -> Iterator[bytes]:
    """A list or a mapping is the command line's option, repeated."""
    if name in FLAGS:
        yield from [name] if value else []
    elif isinstance(value, bool):
        raise TypeError(f"the option {name.decode()} takes a value, not {value}")
    elif isinstance(value, Mapping):
        yield from (b"=".join((name, c_text(key), spell_value(value[key]))) for key in value)
    elif isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
        yield from (name + b"=" + spell_value(each) for each in value)
    elif value is not None:
        yield name + b"=" + spell_value(value)


def spell_options(options: Mapping[str, object]) -> list[bytes]:
    names = {key: key.replace("_", "-").encode() for key in options}
    return [text for key, value in options.items() for text in spell_option(names[key], value)]


def spell_path(path: Any) -> bytes:
    """To the library, as to the command, a lone dash is the standard input."""
    text = c_text(path)
    return b"./-" if text == b"-" else text


def in_memory(name: str, source: Any) -> Any:
    try:
        data = source if isinstance(source, bytes) else memoryview(source).tobytes()
    except TypeError:
        raise TypeError(f"expected a path or bytes, not {type(source).__name__}") from None
    return pointer(Input(sizeof(Input), FROM_MEMORY, c_text(name), data, len(data)))


def make_route(
    sources: Sequence[object],
    name: str | None,
    companions: Mapping[str, object] | None,
    options: Mapping[str, object],
) -> Route:
    route = Route(sizeof(Route), options=null_ended(c_char_p, spell_options(options)))
    if all(map(is_path, sources)):
        if name is not None or companions is not None:
            raise UsageError("name and companions are for bytes: a path has its own")
        route.paths = null_ended(c_char_p, [spell_path(each) for each in sources])
        return route
    if len(sources) > 1:
        raise UsageError("give any number of paths, or else the bytes of one file")
    route.subject = in_memory(DEFAULT_NAME if name is None else name, sources[0])
    if companions is not None:
        if not isinstance(companions, Mapping) or any(map(is_path, companions.values())):
            raise TypeError("companions must map names to bytes")
        beside = [in_memory(key, value) for key, value in companions.items()]
        route.companions = null_ended(POINTER(Input), beside)
    return route
