"""Cut and corrupted files, by way of fuzz/damage. $RETRODEC_PLACES asks for more places a file."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import BUILD, CORPUS, PROJECT, RETRODEC, release_only, write

SAMPLES = os.environ.get("RETRODEC_SAMPLES")
pytestmark = release_only


def damage(folder, *flags, places):
    command = [sys.executable, PROJECT / "fuzz/damage", folder, "--retrodec", RETRODEC,
               "--places", os.environ.get("RETRODEC_PLACES", str(places)), *flags]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True)


def corpus_cases():
    """Many of its files are decoded only if they are forced, or with options."""
    for family in (path for path in CORPUS.iterdir() if path.is_dir()):
        maker = [BUILD / f"tests/corpus-{family.name}", "made"]
        for line in subprocess.check_output(maker, text=True).splitlines():
            format_id, path, options = line.split("\t")
            flags = [word for option in options.split() for word in ("--opt", option)]
            yield {"input": str(family / path), "args": ["--format", format_id, *flags]}


def test_no_corpus_file_hides_a_cut():
    cases = write("cases.jsonl", "".join(json.dumps(case) + "\n" for case in corpus_cases()))
    done = damage(CORPUS, "--cases", cases, places=4)
    assert done.returncode == 0, done.stdout


@pytest.mark.skipif(not SAMPLES, reason="RETRODEC_SAMPLES is not set")
def test_no_sample_hides_a_cut():
    samples = Path(SAMPLES, "samples")
    done = damage(samples, "--cases", *samples.glob("*/expected.jsonl"), places=1)
    assert done.returncode == 0, done.stdout


def test_a_format_that_cannot_tell_fails_unless_it_is_listed():
    write("in/A.BIN", (CORPUS / "skyroads/INTRO.SND").read_bytes())
    cases = write("cases.jsonl", '{"input": "in/A.BIN", "args": ["--format", "skyroads-sound"]}')
    assert damage("in", "--cases", cases, places=4).returncode == 0
    done = damage("in", "--cases", cases, "--cannot-tell", write("none.txt", ""), places=4)
    assert done.returncode == 1
    assert "skyroads-sound: lost content and stayed ok" in done.stdout
