"""The job-array script. With RETRODEC_SLURM=1, as root, it also runs on a real Slurm."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import (
    CORPUS, PATIENCE, PROJECT, RETRODEC, children_of, decode, files_in, read_manifest, voc, write,
    zipped,
)

SCRIPT = PROJECT / "packaging/slurm/retrodec.sbatch"

real_slurm = pytest.mark.skipif(
    os.environ.get("RETRODEC_SLURM") != "1", reason="set RETRODEC_SLURM=1 to start a Slurm"
)


def environment(**settings):
    """Nothing in it may lead to a cluster that this machine belongs to."""
    kept = {name: os.environ[name] for name in ("PATH", "XDG_CACHE_HOME") if name in os.environ}
    return {**kept, "RETRODEC": str(RETRODEC), **settings}


@pytest.fixture(scope="module")
def sbatch(tmp_path_factory):
    """Submits the script to a cluster of our own, waits, and gives the tasks' worst status."""
    assert os.geteuid() == 0, "slurmd needs root"
    folder = tmp_path_factory.mktemp("slurm")
    unshare = ["unshare", "--net", "--uts", "--pid", "--mount-proc", "--kill-child"]
    with subprocess.Popen(
        [*unshare, Path(__file__).with_name("slurm_cluster"), folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment(),
    ) as cluster:
        assert cluster.stdout.readline() == b"ready\n"
        (first_process,) = children_of(cluster.pid)

        def submit(*arguments, **settings):
            return subprocess.run(
                ["nsenter", f"--target={first_process}", "--net", "--uts", "sbatch", "--wait",
                 *arguments],
                env=environment(SLURM_CONF=str(folder / "slurm.conf"), **settings),
                timeout=PATIENCE,
            ).returncode

        yield submit


def run_task(*arguments, task, least, most, count):
    array = {"ID": task, "MIN": least, "MAX": most, "COUNT": count}
    settings = {f"SLURM_ARRAY_TASK_{name}": str(value) for name, value in array.items()}
    return subprocess.run(
        [SCRIPT, *arguments], env=environment(**settings), capture_output=True, timeout=PATIENCE
    )


@pytest.mark.parametrize("least, most, count", [(0, 3, 4), (2, 4, 3), (1, 5, 3)])
def test_an_array_that_would_miss_files_is_refused(least, most, count):
    task = run_task(CORPUS, "-o", "out", task=2, least=least, most=most, count=count)
    assert task.returncode == 2 and b"must be 1-N" in task.stderr
    assert not Path("out").exists()


def test_a_task_fails_for_trouble_but_not_for_damage():
    write("cut.voc", voc(bytes(100))[:-50])
    only = {"task": 1, "least": 1, "most": 1, "count": 1}
    assert run_task("cut.voc", "-o", "out", **only).returncode == 0
    assert read_manifest("out/manifest-1.jsonl")["cut.voc"]["status"] == "partial"
    assert run_task("cut.voc", "-o", "cut.voc/out", **only).returncode == 2
    assert not Path(os.environ["XDG_CACHE_HOME"]).exists()


@real_slurm
def test_the_tasks_of_an_array_together_equal_one_run(sbatch):
    shutil.copytree(CORPUS, "old games")
    write("old games/cut.voc", voc(bytes(100))[:-50])
    write("old games/jazz.zip", zipped(files_in(CORPUS / "jazz")))
    whole = decode("old games", "--carve", out="whole")
    assert any("companions" in line for line in whole.lines.values())

    assert sbatch("--array=1-4", SCRIPT, "old games", "-o", "out", "--carve") == 0
    shares = [read_manifest(f"out/manifest-{task}.jsonl") for task in (1, 2, 3, 4)]
    assert all(shares) and sum(map(len, shares)) == len(whole.lines)
    assert {path: line for share in shares for path, line in share.items()} == whole.lines
    assert files_in("out") == files_in("whole")
    assert not Path(os.environ["XDG_CACHE_HOME"]).exists()


@real_slurm
def test_one_task_runs_again_from_the_cache_of_its_node(sbatch):
    job = [SCRIPT, CORPUS, "-o", "out"]
    cache = {"RETRODEC_NODE_CACHE": str(Path("node disk").resolve())}
    assert sbatch("--array=1-2", "--cpus-per-task=2", *job, **cache) == 0
    first = read_manifest("out/manifest-2.jsonl")
    assert sbatch("--array=2", *job, **cache, RETRODEC_SHARDS="2") == 0
    again = read_manifest("out/manifest-2.jsonl")
    assert again == {path: {**line, "cached": True} for path, line in first.items()}


@real_slurm
def test_slurm_hears_of_a_task_that_fails(sbatch):
    assert sbatch("--array=0-1", SCRIPT, CORPUS, "-o", "out") == 2
