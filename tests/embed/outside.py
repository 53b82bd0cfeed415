"""Uses retrodec as somebody does who has only installed it."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import CORPUS, RETRODEC, files_in, read_manifest

NOBODY = 65534
ORDINARY_USER = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
JOBS = len(os.sched_getaffinity(0))
PICTURE = CORPUS / "dos/LEVEL.PCX"


def run(*words, **options):
    """Gives the standard output of a program that must succeed."""
    options.setdefault("text", True)
    done = subprocess.run([str(word) for word in words], capture_output=True, **options)
    assert done.returncode == 0, f"{words}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout


def run_as_user(home, *words):
    environment = {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": str(home)}
    return run(*words, cwd=home, env=environment, umask=0o022, **ORDINARY_USER)


def build_against(prefix, source, folder):
    run("cmake", "-S", source, "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder)
    return folder


def assert_does_the_main_job(program, scratch):
    """An ordinary user decodes the corpus, loose and zipped, and gets what this build gives."""
    home = Path(run_as_user(scratch, "mktemp", "-d", "-p", scratch).strip())
    shutil.copytree(CORPUS, home / "games")
    shutil.make_archive(home / "games/sounds", "zip", CORPUS / "voc")
    run_as_user(home, program, "decode", "games", "-o", "out")
    assert read_manifest(home / "out/manifest.jsonl")["games/sounds.zip/TUNE.VOC"]["status"] == "ok"
    assert any((home / ".cache/retrodec").iterdir())
    with tempfile.TemporaryDirectory() as expected:
        run(RETRODEC, "decode", home / "games", "-o", expected, "--no-cache")
        assert files_in(home / "out") == files_in(expected)


def assert_examples_work(folder):
    assert run(folder / "list-artifacts", PICTURE).endswith("format: pcx\n")
    lines = run(folder / "decode-tree", CORPUS / "voc", folder / "out").splitlines()
    loose = [line for line in lines if "depth" not in json.loads(line)]
    assert len(loose) == len(list((CORPUS / "voc").iterdir()))
    assert (folder / "out/voc/TUNE.VOC/sound.wav").is_file()
