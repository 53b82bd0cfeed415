"""The cache never changes a result, whatever happens to it."""

import hashlib
import json
import os
import random
import resource
import shutil
import sqlite3
import subprocess
import time
from pathlib import Path

import pytest
from support import (
    CORPUS,
    ROGUE,
    as_ordinary_user,
    command,
    decode,
    files_in,
    least_file_limit,
    read_manifest,
    release_only,
    retrodec,
    samples_in,
    voc,
    wait_until,
    write,
    zipped,
)

CACHE = ["--cache-dir", "cache"]


def cached(*arguments, **options):
    return decode(*arguments, *CACHE, cache=True, **options)


def hits(run):
    return {path for path, line in run.lines.items() if line["cached"]}


def upkeep(*arguments):
    run = retrodec("cache", *arguments, *CACHE, "--json")
    return {"exit": run.status, **json.loads(run.stdout)}


def noise(seed, size):
    return random.Random(seed).randbytes(size)


def write_sounds(count):
    """Most fit in the database, and every tenth gets a file of its own."""
    for number in range(count):
        write(f"in/{number:04}.voc", voc(noise(number, 2000 if number % 10 else 200_000)))
    decode("in", out="right")


def assert_right(run, out="out"):
    assert run.status == 0
    assert files_in(out) == files_in("right")


def without_cache_keys(lines):
    return {path: {**line, "cached": None, "sha256": None} for path, line in lines.items()}


def test_a_hit_writes_the_same_bytes_and_line_as_a_miss():
    write("all.zip", zipped(files_in(CORPUS / "dos")))
    plain = decode(CORPUS, "all.zip", "--carve", out="right")
    assert_right(cached(CORPUS, "all.zip", "--carve", out="cold"), "cold")
    warm = cached(CORPUS, "all.zip", "--carve")
    assert_right(warm)
    assert hits(warm) == set(warm.lines)
    assert without_cache_keys(warm.lines) == without_cache_keys(plain.lines)
    assert (
        warm.lines["all.zip"]["sha256"] == hashlib.sha256(Path("all.zip").read_bytes()).hexdigest()
    )


def test_it_is_on_by_default_under_the_cache_home():
    write("a.voc", voc())
    assert [hits(decode("a.voc", cache=True)) for _ in range(2)] == [set(), {"a.voc"}]
    assert Path(os.environ["XDG_CACHE_HOME"], "retrodec").stat().st_mode & 0o077 == 0
    assert not hits(decode("a.voc"))


@pytest.mark.parametrize(
    "change",
    [
        ["--no-render"],
        ["--only", "voc"],
        ["--format", "voc"],
        ["--opt", "mode=160A"],
        ["--limit", "pixels=5"],
        ROGUE,
    ],
)
def test_a_changed_option_or_plugin_is_a_miss(change):
    write("a.voc", voc())
    cached("a.voc")
    assert not hits(cached("a.voc", *change))
    assert hits(cached("a.voc"))


def test_changed_bytes_of_a_plugin_are_a_miss():
    write("a.voc", voc())
    shutil.copytree(ROGUE[1], "plugins")
    cached("a.voc", "--plugin-dir", "plugins")
    write("plugins/rogue.so", Path("plugins/rogue.so").read_bytes().replace(b"does as", b"acts as"))
    assert not hits(cached("a.voc", "--plugin-dir", "plugins"))


def test_content_and_name_count_and_folder_and_date_do_not():
    stamp = write("a/s.voc", voc(b"one!")).stat()
    cached("a/s.voc")
    assert hits(cached(write("b/s.voc", voc(b"one!"))))
    assert not hits(cached(write("b/t.voc", voc(b"one!"))))
    os.utime(write("a/s.voc", voc(b"two!")), ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert not hits(cached("a/s.voc"))
    assert samples_in("out/s.voc") == b"two!"


def test_an_added_changed_or_removed_companion_is_a_miss_and_each_state_is_remembered():
    write("in/user", "ROGUE companion tiles")
    for is_hit in (False, True):
        for tiles in (None, b"one", b"two"):
            shutil.rmtree("out", ignore_errors=True)
            Path("in/TILES").unlink(missing_ok=True)
            if tiles:
                write("in/TILES", tiles)
            line = cached("in/user", *ROGUE).lines["user"]
            assert line["cached"] == is_hit
            assert line.get("companions") == (["TILES"] if tiles else None)
            assert files_in("out") == ({"user/copy.bin": tiles} if tiles else {})


@release_only
def test_damage_and_unknown_are_cached_and_crashes_and_timeouts_are_not():
    write("in/cut", voc(bytes(99))[:60])
    write("in/words", "hello")
    write("in/crash", "ROGUE crash")
    write("in/spin", "ROGUE spin")
    runs = [cached("in", *ROGUE, "--limit", "time=1") for _ in range(2)]
    assert (runs[1].status, hits(runs[1])) == (1, {"in/cut", "in/words"})


def test_the_least_recently_used_go_first():
    for name in "abc":
        write(name, voc(noise(name, 200_000)))
    for name in "abca":
        cached(name)
    assert upkeep("stats")["records"] == 3
    assert upkeep("prune", "--cache-size", "450K")["removed"] == 1
    assert len(os.listdir("cache/frames-1")) == 2
    assert [bool(hits(cached(name))) for name in "acb"] == [True, True, False]
    assert upkeep("stats")["size"] <= 450 << 10


def test_clear_removes_the_records_and_nothing_else():
    write_sounds(3)
    cached("in")
    notes = [write("cache/notes.txt", "mine"), write("cache/frames-1/notes.txt", "mine")]
    report = upkeep("clear")
    assert (report["removed"], report["records"], report["size"]) == (3, 0, 0)
    assert os.listdir("cache/frames-1") == ["notes.txt"] and all(map(Path.exists, notes))
    assert not hits(cached("in"))


def test_verify_finds_and_removes_damaged_records():
    write_sounds(3)
    cached("in")
    assert upkeep("verify")["exit"] == 0
    frame = next(Path("cache/frames-1").iterdir())
    frame.write_bytes(frame.read_bytes()[:-1])
    report = upkeep("verify")
    assert (report["exit"], report["removed"], report["records"]) == (1, 1, 2)
    assert upkeep("verify")["exit"] == 0


def test_another_records_frame_is_a_miss():
    write_sounds(3)
    cached("in")
    with sqlite3.connect("cache/records-1.sqlite") as base:
        base.execute("UPDATE records SET frame = (SELECT max(frame) FROM records)")
    base.close()
    run = cached("in", out="again")
    assert_right(run, "again")
    assert len(hits(run)) == 1


@pytest.mark.parametrize("seed", range(12))
def test_flipped_bytes_never_give_a_wrong_result_and_are_mended(seed):
    write_sounds(30)
    cached("in", out="cold")
    rng = random.Random(seed)
    for path in filter(Path.is_file, sorted(Path("cache").rglob("*"))):
        data = bytearray(path.read_bytes())
        for _ in range(3 ** (seed % 6)):
            data[rng.randrange(len(data) if seed < 6 else 8192)] ^= 1 << rng.randrange(8)
        path.write_bytes(data)
    assert_right(cached("in"))
    assert upkeep("verify")["exit"] in (0, 1)
    cached("in")
    assert len(hits(cached("in"))) == 30


@pytest.mark.parametrize("junk", [b"", b"not a database" * 999])
def test_a_ruined_database_is_started_afresh(junk):
    write_sounds(2)
    write("cache/records-1.sqlite", junk)
    assert_right(cached("in"))
    assert len(hits(cached("in"))) == 2


def test_several_processes_share_one_cache():
    write_sounds(100)
    runs = [
        subprocess.Popen(
            command("decode", "in", "-o", f"out{number}", "-q", *CACHE), stderr=subprocess.PIPE
        )
        for number in range(5)
    ]
    for number, run in enumerate(runs):
        assert (run.communicate()[1], run.returncode) == (b"", 0)
        assert files_in(f"out{number}") == files_in("right")
    assert len(hits(cached("in"))) == 100


def test_kill_9_at_random_moments_never_gives_a_wrong_result():
    write_sounds(200)
    right = files_in("right")
    rng = random.Random(9)
    for attempt in range(12):
        out = Path(f"killed{attempt}")
        process = subprocess.Popen(
            command("decode", "in", "-o", out, "-q", *CACHE, "--cache-size", "3M")
        )
        wait_until((out / "manifest.jsonl").exists)
        time.sleep(rng.random() / 20)
        process.kill()
        process.wait()
        for line in read_manifest(out / "manifest.jsonl").values():
            for name in line["artifacts"]:
                assert (out / line["output"] / name).read_bytes() == right[
                    f"{line['output']}/{name}"
                ]
    assert_right(cached("in"))
    assert not upkeep("verify")["was_damaged"]


@pytest.mark.parametrize("way", ["terminate", "kill"])
def test_an_interrupted_run_resumes(way):
    write_sounds(20)
    write("in/z", "ROGUE spin")
    process = subprocess.Popen(command("decode", "in", "-o", "out", "-j1", *CACHE, *ROGUE))
    wait_until(
        lambda: Path("out/in/0019.voc/info.json").exists() and upkeep("stats")["records"] == 20
    )
    getattr(process, way)()
    process.wait()
    os.remove("in/z")
    assert len(hits(cached("in", *ROGUE))) == 20


def test_a_cache_that_cannot_grow_does_not_stop_the_run():
    most = least_file_limit()
    for number in range(400):
        write(f"in/{number}.voc", voc(noise(number, most // 200)))
    decode("in", out="right")
    run = cached("in", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)))
    assert_right(run)
    assert "not cached" in run.stderr
    assert_right(cached("in", out="later"), "later")


def test_a_read_only_home_does_not_stop_the_run(monkeypatch):
    write_sounds(2)
    os.mkdir("home", 0o555)
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setenv("HOME", os.path.abspath("home"))
    run = decode("in", cache=True, preexec_fn=as_ordinary_user)
    assert_right(run)
    assert "without the cache" in run.stderr


def test_a_walk_passes_the_cache_over():
    write("a.voc", voc())
    assert list(cached(".").lines) == ["a.voc"]
