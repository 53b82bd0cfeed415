"""Real games' files, which cannot be in the tree. $RETRODEC_SAMPLES names a folder with samples/
and the checkers of tools/."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from support import PATIENCE, PROJECT, RETRODEC, decode, files_in, release_only, retrodec

SAMPLES = Path(os.environ.get("RETRODEC_SAMPLES", ""))
pytestmark = [
    release_only,
    pytest.mark.skipif(
        not os.environ.get("RETRODEC_SAMPLES"), reason="RETRODEC_SAMPLES is not set"
    ),
]

SKIPS = {
    # The same bytes are expected as bullfrog-sounds too, and they do end in that format's table.
    "check_samples": ["sound/wav/theme-hospital/MINHEAP.DAT"],
    # They are a SMUSH font, Another World's table of resources and a bank of Fade to Black.
    "check_collection": [
        "strangers/full-throttle/roadrash.nut",
        "strangers/out-of-this-world/MEMLIST.BIN",
        "carve/L1DIGI.SND",
    ],
}


@pytest.mark.parametrize(
    "checker",
    [
        SAMPLES / "tools/check_samples.py",
        SAMPLES / "tools/check_collection.py",
        SAMPLES / "tools/check_entries.py",
        PROJECT / "tests/samples/check_7800_regions.py",
    ],
    ids=lambda path: path.stem,
)
def test_the_answers_are_right(checker):
    skips = [f"--skip={name}" for name in SKIPS.get(checker.stem, [])]
    subprocess.run([checker, RETRODEC, *skips], check=True, timeout=4 * PATIENCE)


@pytest.mark.parametrize("dat", ["dat/samples.dat", "dat/samples.xml"])
def test_roms_have_the_known_matches_in_a_dat(dat):
    roms = SAMPLES / "samples/roms"
    cases = map(json.loads, (roms / "dat/matches.jsonl").read_text().splitlines())
    expected = {case["input"]: case["matches"] for case in cases if case["dat"] == dat}
    arguments = (*{roms / path.split("/")[0] for path in expected}, "--dat", roms / dat)
    identified = map(json.loads, retrodec("identify", "--json", *arguments).stdout.splitlines())
    for lines in (identified, decode(*arguments, "--no-render").lines.values()):
        found = {line["path"]: line["dat"] for line in lines}
        assert {path: found[path] for path in expected} == expected != {}


def test_a_whole_game_decodes_with_no_options():
    assert set(decode(SAMPLES / "samples/jazz/shareware").statuses().values()) == {"ok"}


@pytest.mark.parametrize(
    "name",
    [
        "code-page-932.lzh",
        "amiga.lha",
        "empty-folder.lha",
        "reserved-bytes.iso",
        "root-record-68.iso",
        "long-comment.exe",
        "imploded.zip",
        "comment.rar",
        "version-2.0.rar",
    ],
)
def test_an_odd_archive_gives_what_its_files_give_when_loose(name):
    reports = SAMPLES / "samples/reports"
    sound = "音.VOC" if name == "code-page-932.lzh" else "JUMP.VOC"
    assert decode(reports / "TITLE.PCX", reports / "JUMP.VOC", out="loose").status == 0
    run = decode(reports / name)
    assert run.status == 0 and list(run.statuses().values()) == ["ok"] * 3
    outputs = {Path(path).name: line["output"] for path, line in run.lines.items()}
    for packed, loose in (("TITLE.PCX", "TITLE.PCX"), (sound, "JUMP.VOC")):
        assert files_in(Path("out", outputs[packed])) == files_in(Path("loose", loose)) != {}
