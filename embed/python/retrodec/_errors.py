"""The exceptions that are not about one file."""

from typing import Literal

ErrorKind = Literal[
    "truncated",
    "corrupt",
    "unsupported",
    "missing-companion",
    "bad-option",
    "limit",
    "timeout",
    "crash",
    "io",
]


class Error(Exception):
    """The base of all retrodec's exceptions."""


class UsageError(Error, ValueError):
    """The call was wrong: an option, or the use of something that is closed."""


class RunError(Error):
    """No file is to blame: the workers cannot start, or the temporary folder is full."""


def printable(text: str) -> str:
    """Names and messages may quote a file, and a traceback goes to a terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
