"""The calls, and the library that they go to."""

import abc
import contextlib
import itertools
import json
import mmap
import os
import weakref
from collections.abc import Iterable, Iterator, Mapping
from ctypes import byref, c_char_p, sizeof
from typing import Any, Literal, Union

from . import _native
from ._errors import UsageError, printable
from ._native import Config, Fault, Guard, LibraryHandle, Route, c_text, lib, null_ended
from ._results import Result, UnknownFormatError
from ._route import is_path, make_route
from ._walk import Walk

AnyPath = Union[str, "os.PathLike[str]", "os.PathLike[bytes]"]
Bytes = Union[bytes, bytearray, memoryview, mmap.mmap]
Source = Union[AnyPath, Bytes]
"""A path, or a file's content. Unlike in `os`, bytes are never a path."""
Values = Mapping[str, Union[AnyPath, int, float]]
Names = Union[str, Iterable[str]]

ARCHIVE = "archive"


class Calls(abc.ABC):
    @abc.abstractmethod
    def _decoder(self) -> "contextlib.AbstractContextManager[Decoder]":
        """The one for this call."""

    def walk(
        self,
        *sources: Source,
        name: str | None = None,
        companions: Mapping[str, Bytes] | None = None,
        identify_only: bool = False,
        format: str | None = None,
        opt: Values | None = None,
        only: Names = (),
        limit: Values | None = None,
        guess: bool = False,
        no_render: bool = False,
        kind: Names = (),
        exclude: Names = (),
        depth: int | None = None,
        carve: bool = False,
        extract: bool = False,
        animate: bool = False,
        games_at: int | None = None,
        dat: AnyPath | Iterable[AnyPath] = (),
        isolate: Literal["file", "batch"] | None = None,
        jobs: int | None = None,
        shard: str | None = None,
        cache_dir: AnyPath | None = None,
        cache_size: int | str | None = None,
    ) -> Walk:
        """Gives a result for each file in these files, folders and archives, and for each member.

        A damaged file is a result like any other. Bytes may come with their `name`, and with the
        `companions` that lay beside them. From `format` on, the options are the command line's.
        """
        options = dict(
            format=format, opt=opt, only=only, limit=limit, guess=guess, no_render=no_render,
            kind=kind, exclude=exclude, depth=depth, carve=carve, extract=extract, animate=animate,
            games_at=games_at, dat=dat, isolate=isolate, jobs=jobs, shard=shard,
            cache_dir=cache_dir, cache_size=cache_size,
        )
        route = make_route(sources, name, companions, options)
        route.flags = _native.IDENTIFY_ONLY if identify_only else 0
        with self._decoder() as decoder:
            return decoder._start(route)

    def decode(
        self,
        source: Source,
        *,
        name: str | None = None,
        companions: Mapping[str, Bytes] | None = None,
        allow_partial: bool = False,
        format: str | None = None,
        opt: Values | None = None,
        only: Names = (),
        limit: Values | None = None,
        guess: bool = False,
        no_render: bool = False,
        kind: Names = (),
        carve: bool = False,
        animate: bool = False,
    ) -> Result:
        """Decodes one file, whose members stay bytes. Folders and archives are for `walk`.

        Raises UnknownFormatError, or DecodeError if it is damaged. With `allow_partial`, a file
        of which some was sound is returned instead, with its `error`.
        """
        refuse_folder(source)
        result = only_result(self.walk(
            source, name=name, companions=companions, format=format, opt=opt, only=only,
            limit=limit, guess=guess, no_render=no_render, kind=kind, carve=carve, animate=animate,
            depth=0, jobs=1,
        ))
        if result.error and not (allow_partial and result.status == "partial"):
            raise result.error
        if result.format == ARCHIVE:
            raise UsageError(printable(f"{result.path} is an archive: use walk()"))
        if result.status == "unknown" and not result.artifacts:
            raise UnknownFormatError(result.path)
        return result

    def identify(
        self,
        source: Source,
        *,
        name: str | None = None,
        companions: Mapping[str, Bytes] | None = None,
        only: Names = (),
        limit: Values | None = None,
        guess: bool = False,
    ) -> str | None:
        """The id of one file's format, `archive`, or None. It does not say that the file is whole.

        Raises DecodeError if the file cannot be read, or if its decoder crashed or ran out of time.
        """
        refuse_folder(source)
        result = only_result(self.walk(
            source, name=name, companions=companions, only=only, limit=limit, guess=guess,
            identify_only=True, depth=0, jobs=1,
        ))
        if result.error and (not result.format or result.error.kind in ("io", "crash", "timeout")):
            raise result.error
        return result.format

    def formats(self) -> dict[str, dict[str, Any]]:
        """Each format by its id, as `retrodec formats --json` describes it."""
        with self._decoder() as decoder:
            described = decoder._guard.call(describe_formats)
        return {each["id"]: each for each in described}


class Decoder(Calls):
    """Keeps the plugins loaded between calls, and may have more of them. Threads can share it."""

    def __init__(self, *, plugins: AnyPath | Iterable[AnyPath] = ()) -> None:
        """`plugins` are files, or folders of them."""
        paths = [plugins] if isinstance(plugins, (str, os.PathLike)) else plugins
        config = Config(
            sizeof(Config),
            helper_folder=c_text(_native.FOLDER / "retrodec"),
            plugin_paths=null_ended(c_char_p, [c_text(each) for each in paths]),
        )
        fault = Fault()
        self._guard = Guard(lib.retrodec_open(byref(config), byref(fault)), "decoder")
        self._walks: "weakref.WeakSet[Walk]" = weakref.WeakSet()
        if fault.kind:
            raise fault.exception()

    def _decoder(self) -> "contextlib.AbstractContextManager[Decoder]":
        return contextlib.nullcontext(self)

    def _start(self, route: Route) -> Walk:
        def open_walk(library: LibraryHandle) -> Walk:
            fault = Fault()
            decodes = not route.flags & _native.IDENTIFY_ONLY
            walk = Walk(lib.retrodec_walk_open(library, byref(route), byref(fault)), decodes)
            if fault.kind:
                raise fault.exception()
            self._walks.add(walk)
            return walk

        started: Walk = self._guard.call(open_walk)
        return started

    def close(self) -> None:
        """Ends its walks and calls, in any thread, and all its processes."""
        self._guard.close()
        for walk in list(self._walks):
            walk.close()

    def __enter__(self) -> "Decoder":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class OneShot(Calls):
    """Has nothing between calls, and so nothing to close, or to spoil by a fork."""

    def _decoder(self) -> "contextlib.AbstractContextManager[Decoder]":
        return borrow_decoder()


@contextlib.contextmanager
def borrow_decoder() -> Iterator[Decoder]:
    """The library lasts until the walk that was started with it is closed."""
    decoder = Decoder()
    try:
        yield decoder
    finally:
        decoder._guard.close()


def describe_formats(library: LibraryHandle) -> list[Any]:
    found = (lib.retrodec_format_at(library, index) for index in itertools.count())
    return [json.loads(each.contents.json) for each in itertools.takewhile(bool, found)]


def refuse_folder(source: Any) -> None:
    if is_path(source) and os.path.isdir(source):
        raise UsageError(f"{os.fspath(source)!r} is a folder: use walk()")


def only_result(walk: Walk) -> Result:
    with walk:
        return next(walk)
