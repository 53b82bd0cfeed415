"""Takes results from the library, one at a time."""

import warnings
from ctypes import POINTER, byref
from typing import Any

from ._errors import UsageError
from ._native import File, Guard, Totals, WalkHandle, lib
from ._results import Result, copy_result

WAIT_MILLISECONDS = 50  # Python handles Ctrl-C between two waits


class Walk:
    """An iterator of results. Its work stops when it is closed, dropped or interrupted."""

    def __init__(self, handle: WalkHandle, decodes: bool) -> None:
        self._guard = Guard(handle, "walk")
        self._decodes = decodes
        self._is_finished = False

    def __iter__(self) -> "Walk":
        return self

    def __next__(self) -> Result:
        try:
            while not self._is_finished:
                if result := self._wait():
                    return result
        except BaseException as cause:
            self.close()
            # Another thread may have come to the end, and closed it, while this one waited.
            if not (self._is_finished and isinstance(cause, UsageError)):
                raise
        raise StopIteration

    def _wait(self) -> Result | None:
        file = POINTER(File)()
        try:
            self._guard.call(self._take, file)
            return copy_result(file.contents, self._decodes) if file else None
        finally:
            lib.retrodec_file_free(file)

    def _take(self, handle: WalkHandle, file: Any) -> None:
        if totals := lib.retrodec_walk_next(handle, WAIT_MILLISECONDS, byref(file)):
            self._finish(Totals.from_buffer_copy(totals.contents))

    def _finish(self, totals: Totals) -> None:
        if totals.error.kind:
            raise totals.error.exception()
        self._is_finished = True
        self.close()
        if totals.cache_error.kind:
            warnings.warn(f"retrodec: no cache: {totals.cache_error}")

    def close(self) -> None:
        """Ends its workers. Any thread may call it; asking for more then raises UsageError."""
        self._guard.close()

    def __enter__(self) -> "Walk":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
