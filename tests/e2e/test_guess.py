"""--guess: rules that cannot be sure run only on request, come last, and mark their lines."""

import json
from pathlib import Path

from support import CORPUS, decode, retrodec, voc, write, zipped


def tune():
    return (CORPUS / "sounds/TUNE.RAW").read_bytes()


def outcomes(*arguments, **options):
    decode(*arguments, **options)
    lines = map(json.loads, Path("out/manifest.jsonl").read_text().splitlines())
    return {line["path"]: (line["format"], line.get("guessed")) for line in lines}


def test_a_guess_is_made_on_request_and_cached_apart():
    write("A", tune())
    for _ in range(2):
        assert outcomes("A", cache=True) == {"A": (None, None)}
        assert outcomes("A", "--guess", cache=True) == {"A": ("raw-sound", True)}


def test_a_format_that_the_user_names_is_no_guess():
    write("A", tune())
    assert outcomes("A", "--guess", "--format", "raw-sound") == {"A": ("raw-sound", None)}


def test_identify_marks_a_guess():
    write("A", tune())
    assert json.loads(retrodec("identify", "A", "--guess", "--json").stdout)["guessed"] is True


def test_formats_and_archive_readers_go_first():
    write("A", voc(tune()))
    write("B", zipped({"C": tune() * 8}, method=0))
    assert outcomes("A", "B", "--guess") == {
        "A": ("voc", None), "B": ("archive", None), "B/C": ("raw-sound", True)}


def test_a_guessed_file_is_still_carved():
    write("A", tune() + voc(tune()))
    assert sorted(outcomes("A", "--guess", "--carve").values()) == [
        ("raw-sound", True), ("voc", None)]
