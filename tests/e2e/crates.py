"""Files for the plugin of tests/plugins/crate.c."""

from pathlib import Path

import support

PATTERN, BESIDE, AS_STORED, USERS_PATH = 1, 2, 4, 8


def decode(*arguments, **options):
    plugin = support.BUILD / "tests/e2e/plugins/crate"
    return support.decode(*arguments, "--plugin-dir", plugin, **options)


def crate(members, kind=b"crate"):
    """Takes a dict, or pairs if a name is to come twice. A name may end in |HINT."""
    lines = []
    for name, data in members.items() if isinstance(members, dict) else members:
        name = name.encode() if isinstance(name, str) else name
        lines.append(name + (b"|" if b"|" in name else b"||") + data.encode() + b"\n")
    return kind + b" " + b"".join(lines)


def box(members):
    return crate(members, b"box")


def ask(name, flags=0, skip=0):
    return f"ask {flags}{skip}{name}"


def lay_out(files):
    for path, data in files.items():
        support.write(path, data)


def found_by(run, path):
    """What the file at this path of the manifest was given, as NAME=BYTES, or None."""
    line = run.lines[path]
    assert line["status"] == "ok"
    return Path("out", line["output"], "found.txt").read_text() if line["artifacts"] else None
