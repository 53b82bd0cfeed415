"""What became of one file, and the exceptions that say so."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ._artifacts import Artifact, Document, Picture, Sound, copy_artifact
from ._errors import Error, ErrorKind, printable
from ._native import File

Status = Literal["ok", "partial", "failed", "unknown", "identified"]


@dataclass(frozen=True)
class Result:
    """A file on disk or in memory, an archive's entry, or a container's member."""

    path: str
    """As in the manifest: from the input's own name on, and through archives."""
    status: Status
    """`identified` stands for `ok` where a file was not decoded, and so may yet be damaged."""
    format: str | None
    size: int
    on_disk: Path | None
    """What opens the file, or the outermost one that it lies in. None for bytes."""
    artifacts: tuple[Artifact, ...] = field(repr=False)
    manifest: dict[str, Any] = field(repr=False, hash=False)
    """Its whole line, with `game`, `companions`, `missing`, `unread` and the rest."""

    @property
    def error(self) -> "DecodeError | None":
        """Why it is `partial` or `failed`."""
        return DecodeError(self) if "error" in self.manifest else None

    @property
    def pictures(self) -> list[Picture]:
        return [each for each in self.artifacts if isinstance(each, Picture)]

    @property
    def sounds(self) -> list[Sound]:
        return [each for each in self.artifacts if isinstance(each, Sound)]

    @property
    def facts(self) -> dict[str, Any]:
        """The value of each artifact of that kind, by its name."""
        documents = (each for each in self.artifacts if isinstance(each, Document))
        return {each.name: each.value for each in documents if each.kind == "facts"}

    def artifact(self, name: str) -> Artifact:
        """The one of this name, or KeyError."""
        return {each.name: each for each in self.artifacts}[name]


class DecodeError(Error):
    """A file is damaged or cannot be read. Its `result` keeps all that was sound."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        cause = result.manifest["error"]
        self.result = result
        self.path = result.path
        self.kind: ErrorKind = cause["kind"]
        self.message: str = cause["message"]
        self.offset: int = cause["offset"]

    def __str__(self) -> str:
        return printable(f"{self.path}: {self.message} ({self.kind}, at offset {self.offset})")


class UnknownFormatError(Error):
    """No format recognises a file."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.path = path

    def __str__(self) -> str:
        return printable(f"{self.path}: no format recognises it")


def copy_result(file: File, is_decoded: bool) -> Result:
    line = json.loads(file.line)
    return Result(
        path=line["path"],
        status=line["status"] if is_decoded or line["status"] != "ok" else "identified",
        format=line["format"],
        size=line["size"],
        on_disk=Path(os.fsdecode(file.on_disk)) if file.on_disk is not None else None,
        artifacts=tuple(map(copy_artifact, file.kept())),
        manifest=line,
    )
