"""Every format has its corpus file and its place in the manual."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import BUILD, CORPUS, PROJECT, decode, files_in, retrodec, write

FAMILIES = sorted({source.parent.name for source in PROJECT.glob("decoders/*/*/*.c")
                   if source.parts[-3] != "shared"})


def format_ids():
    return {each["id"] for each in json.loads(retrodec("formats", "--json").stdout)}


def make_corpus(family):
    """Writes the family's files to made/, and gives the format, path and options of each."""
    maker = [BUILD / f"tests/corpus-{family}", "made"]
    listing = subprocess.run(maker, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [line.split("\t") for line in listing.splitlines()]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_corpus_is_what_the_encoders_give(family):
    make_corpus(family)
    made, committed = files_in("made"), files_in(CORPUS / family)
    assert sorted(committed) == sorted(made)
    assert [path for path in made if made[path] != committed[path]] == []


def test_the_corpus_holds_nothing_else():
    assert {path.name for path in CORPUS.iterdir()} <= {*FAMILIES, "README.md"}


@pytest.mark.parametrize("family", FAMILIES)
def test_each_corpus_file_is_ok_in_its_format(family):
    for number, (format_id, path, options) in enumerate(make_corpus(family)):
        flags = [word for option in options.split() for word in ("--opt", option)]
        file = CORPUS / family / path
        run = decode(file, "--format", format_id, *flags, out=f"out{number}")
        line = run.lines[file.name]
        assert line["format"] in (format_id, "archive"), path
        # An archive is `ok` even if an entry is not; the exit status tells.
        assert (path, line["status"], run.status) == (path, "ok", 0)


def test_every_format_has_a_corpus_file():
    assert {line[0] for family in FAMILIES for line in make_corpus(family)} == format_ids()


def test_every_format_is_named_on_a_page():
    pages = "".join(page.read_text() for page in PROJECT.glob("docs/formats/*.md"))
    assert format_ids() - set(re.findall(r"`([a-z0-9-]+)`", pages)) == set()


def list_formats(*arguments):
    return subprocess.run([sys.executable, "docs/list-formats", *arguments]).returncode


def test_the_readme_gets_a_link_to_every_page_and_lint_notices_a_new_one():
    shutil.copytree(PROJECT / "docs", "docs")
    shutil.copy(PROJECT / "README.md", ".")
    Path("decoders").symlink_to(PROJECT / "decoders")
    write("docs/formats/more.md", "# More about `pcx`\n")
    assert [list_formats("--check"), list_formats(), list_formats("--check")] == [1, 0, 0]
    linked = re.findall(r"\((docs/formats/[^)#]+)", Path("README.md").read_text())
    assert set(linked) == {str(page) for page in Path("docs/formats").glob("*.md")}
