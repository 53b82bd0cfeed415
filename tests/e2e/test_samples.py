"""Real games' files, which cannot be in the tree. $RETRODEC_SAMPLES names a folder with samples/
and the checkers of tools/."""

import os
import subprocess
from pathlib import Path

import pytest
from support import PATIENCE, PROJECT, RETRODEC, decode, release_only

SAMPLES = Path(os.environ.get("RETRODEC_SAMPLES", ""))
pytestmark = [
    release_only,
    pytest.mark.skipif(
        not os.environ.get("RETRODEC_SAMPLES"), reason="RETRODEC_SAMPLES is not set"
    ),
]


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
    subprocess.run([checker, RETRODEC], check=True, timeout=4 * PATIENCE)


def test_a_whole_game_decodes_with_no_options():
    assert set(decode(SAMPLES / "samples/jazz/shareware").statuses().values()) == {"ok"}
