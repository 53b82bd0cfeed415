"""The cache never changes a result, whatever happens to it."""

import hashlib
import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import (
    BUILD,
    CORPUS,
    LEAST_FILE_LIMIT,
    ROGUE,
    VOC_HEADER,
    as_ordinary_user,
    command,
    decode,
    files_in,
    files_up_to,
    read_manifest,
    release_only,
    retrodec,
    samples_in,
    voc,
    voc_block,
    wait_until,
    write,
    zipped,
)

CACHE = ["--cache-dir", "cache"]
ONE_GAME = ["--games-at", "0"]  # no jobs to find the games, so one record for each file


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
    assert hits(warm) == set(warm.lines) - {"all.zip"}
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
    cached("in", *ONE_GAME)
    notes = [write("cache/notes.txt", "mine"), write("cache/frames-1/notes.txt", "mine")]
    report = upkeep("clear")
    assert (report["removed"], report["records"], report["size"]) == (3, 0, 0)
    assert os.listdir("cache/frames-1") == ["notes.txt"] and all(map(Path.exists, notes))
    assert not hits(cached("in"))


def test_verify_finds_and_removes_damaged_records():
    write_sounds(3)
    cached("in", *ONE_GAME)
    assert upkeep("verify")["exit"] == 0
    frame = next(Path("cache/frames-1").iterdir())
    frame.write_bytes(frame.read_bytes()[:-1])
    report = upkeep("verify")
    assert (report["exit"], report["removed"], report["records"]) == (1, 1, 2)
    assert upkeep("verify")["exit"] == 0


def test_another_records_frame_is_a_miss():
    write_sounds(3)
    cached("in", *ONE_GAME)
    with sqlite3.connect("cache/records-1.sqlite") as base:
        base.execute("UPDATE records SET frame = (SELECT max(frame) FROM records)")
    base.close()
    run = cached("in", *ONE_GAME, out="again")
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
            data[rng.randrange(len(data if seed < 6 else data[:8192]))] ^= 1 << rng.randrange(8)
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
    words = command("decode", "in", "-o", "out", "-j1", *ONE_GAME, *CACHE, *ROGUE)
    process = subprocess.Popen(words)
    wait_until(
        lambda: Path("out/in/0019.voc/info.json").exists() and upkeep("stats")["records"] == 20
    )
    getattr(process, way)()
    process.wait()
    os.remove("in/z")
    assert len(hits(cached("in", *ROGUE))) == 20


def test_a_cache_that_cannot_grow_does_not_stop_the_run():
    most = LEAST_FILE_LIMIT
    for number in range(400):
        write(f"in/{number}.voc", voc(noise(number, most // 200)))
    decode("in", out="right")
    run = cached("in", preexec_fn=files_up_to(most))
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


def test_a_walk_passes_the_cache_over_whether_or_not_it_uses_it():
    write("in/a.voc", voc())
    inside = ["--cache-dir", "in/cache"]
    assert list(decode("in", *inside, cache=True).lines) == ["in/a.voc"]
    assert list(decode("in", *inside).lines) == ["in/a.voc"]
    assert retrodec("identify", "in", *inside).stdout == "in/a.voc: voc\n"


@contextmanager
def daemon(*arguments):
    words = command("serve", "--socket", "socket", *arguments)
    with subprocess.Popen(words, stderr=subprocess.PIPE) as process:
        try:
            process.stderr.readline()
            yield process
        finally:
            process.terminate()


def locks_of(process):
    lines = [line.split() for line in Path("/proc/locks").read_text().splitlines()]
    return {words[5] for words in lines if words[1] == "POSIX" and words[4] == str(process.pid)}


@pytest.mark.parametrize(
    "route",
    [
        "identify above",
        "decode above --no-cache -o out",
        "identify above/cache/records-1.sqlite above/cache/records-1.sqlite-shm",
        "decode links/soft links/hard -o out",
        "decode links/user -o out",
        "decode a.voc --files-from links/hard -o out",
    ],
)
def test_no_request_makes_the_daemon_drop_its_locks(route):
    write("a.voc", voc())
    write("links/user", "ROGUE companion soft")
    with daemon("--cache-dir", "above/cache", *ROGUE) as process:
        assert retrodec("decode", "a.voc", "-o", "first", "--socket", "socket").status == 0
        os.symlink("../above/cache/records-1.sqlite-shm", "links/soft")
        os.link("above/cache/records-1.sqlite", "links/hard")
        locks = locks_of(process)
        assert len(locks) == 2
        retrodec(*route.split(), "--socket", "socket")
        assert locks_of(process) == locks


def test_a_named_database_is_refused_in_words():
    cached(write("a.voc", voc()))
    run = cached("cache/records-1.sqlite")
    assert run.status == 1 and "own cache" in run.stderr


def compile_library(name, source, *flags):
    words = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", name, *flags]
    subprocess.run(words, input=source.encode(), check=True)
    return os.path.abspath(name)


PRETEND_NFS = """
#define _GNU_SOURCE
#include <sys/vfs.h>
int fstatfs64(int file, struct statfs64 *facts) {
    *facts = (struct statfs64){.f_type = 0x6969};
    return 0;
}
"""


@release_only
@pytest.mark.parametrize("was_local", [False, True])
def test_no_write_ahead_log_on_a_network_file_system(was_local):
    write_sounds(2)
    if was_local:
        cached("in")
    remote = {**os.environ, "LD_PRELOAD": compile_library("nfs.so", PRETEND_NFS)}
    assert_right(cached("in", env=remote))
    assert len(hits(cached("in", env=remote))) == 2
    write_version, with_rollback_journal = 18, 1
    assert Path("cache/records-1.sqlite").read_bytes()[write_version] == with_rollback_journal


@pytest.fixture
def small_disk():
    """A file system of 4 MiB, in a mount namespace that a waiting process keeps alive."""
    os.mkdir("disk")
    script = "mount -t tmpfs -o size=4m none disk && echo mounted && exec cat"
    with subprocess.Popen(
        ["unshare", "-Urm", "sh", "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as keeper:
        if not keeper.stdout.readline():
            pytest.skip("this system has no user namespaces")
        enter = ["nsenter", "-t", str(keeper.pid), "-U", "-m", "--preserve-credentials"]
        yield [*enter, "env", "-C", os.getcwd()]


def run_within(enter, *words):
    return subprocess.run([*enter, *words], capture_output=True, text=True)


@pytest.mark.parametrize("size, count", [(20_000, 300), (300_000, 20)])
@pytest.mark.parametrize("task", [["clear"], ["prune", "--cache-size", "1M"]])
def test_clear_and_prune_free_a_full_disk(small_disk, task, size, count):
    for number in range(count):
        write(f"in/{number}.voc", voc(noise(number, size)))
    place = ["--cache-dir", "disk/cache"]
    fill = command("decode", "in", "-o", "out", "--cache-size", "77M", *place)
    filled = run_within(small_disk, *fill)
    assert filled.returncode == 0, filled.stderr
    run_within(small_disk, "dd", "if=/dev/zero", "of=disk/rest", "bs=4K")
    done = run_within(small_disk, *command("cache", *task, *place, "--json"))
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["size_limit"] == (77 if task == ["clear"] else 1) << 20
    assert int(run_within(small_disk, "du", "-sk", "disk/cache").stdout.split()[0]) < 1200


def write_long_sound(path, mebibytes):
    blocks = [voc_block(noise(number, 1 << 20)) for number in range(mebibytes)]
    return write(path, b"".join([VOC_HEADER, *blocks, b"\0"]))


def drafts():
    return [path for path in Path("cache").glob("drafts-1/*") if path.stat().st_size > 0]


def test_a_killed_runs_frame_goes_at_the_next_opening_and_a_living_runs_stays():
    write("flood", "ROGUE flood")
    write("a.voc", voc())
    words = command("decode", "flood", "-o", "flooded", *CACHE, *ROGUE)
    with subprocess.Popen(words) as process:
        try:
            wait_until(lambda: drafts() or process.poll() is not None)
            process.send_signal(signal.SIGSTOP)
            cached("a.voc")
            assert len(drafts()) == 1
        finally:
            process.kill()
    unrecorded = write("cache/frames-1/" + "a" * 64, "renamed, but not committed")
    assert hits(cached("a.voc"))
    assert not drafts() and not unrecorded.exists()


def peak_mebibytes(*arguments):
    """Through a fresh interpreter, since a child starts with its parent's peak."""
    script = (
        "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", script, *command(*arguments)])) >> 10


@release_only
def test_long_results_are_cached_in_little_memory():
    for number, mebibytes in enumerate([40, 12, 12, 12]):
        write_long_sound(f"in/{number}.voc", mebibytes)
    for out in ("right", "out"):
        assert peak_mebibytes("decode", "in", "-o", out, "-q", "-j4", *CACHE) < 32
    assert all(line["cached"] for line in read_manifest("out/manifest.jsonl").values())
    assert files_in("out") == files_in("right")
    assert upkeep("verify")["exit"] == 0


@pytest.mark.parametrize("harm", ["flip", "cut", "swap"])
def test_a_long_frame_that_is_damaged_anywhere_is_a_miss(harm):
    write_long_sound("in/a.voc", 2)
    write_long_sound("in/b.voc", 1)
    cached("in", out="right")
    other, frame = sorted(Path("cache/frames-1").iterdir(), key=os.path.getsize)
    data = bytearray(frame.read_bytes())
    data[-9999] ^= harm == "flip"
    frame.write_bytes({"flip": data, "cut": data[:-9999], "swap": other.read_bytes()}[harm])
    run = cached("in")
    assert_right(run)
    assert hits(run) == {"in/b.voc"}
    assert len(hits(cached("in"))) == 2


def test_a_result_above_half_the_size_limit_pushes_nothing_out():
    cached(write("a.voc", voc()), "--cache-size", "1M")
    assert cached(write_long_sound("long.voc", 2)).status == 0
    assert hits(cached("a.voc", "long.voc")) == {"a.voc"}


def test_a_file_above_the_hash_limit_is_left_out_and_the_others_keep_their_hits():
    write("in/small.voc", voc())
    write("in/large.voc", voc(bytes(2000)))
    write("in/user", "ROGUE companion large.voc")
    cached("in", *ROGUE, out="right")
    for _ in range(2):
        run = cached("in", *ROGUE, "--limit", "hash=1K")
        assert_right(run)
        assert hits(run) == {"in/small.voc"}
        assert [path for path in run.lines if "sha256" not in run.lines[path]] == ["in/large.voc"]


def test_the_hash_limit_is_suggested_when_it_would_help():
    assert "hash" not in cached(write("unknown", "words")).stderr
    os.truncate("unknown", 256 << 20)
    assert "--limit hash=64M" in cached("unknown").stderr
    assert "hash" not in cached("unknown", "--limit", "hash=64M").stderr


@release_only
@pytest.mark.parametrize(
    "program, library, content",
    [
        ("retrodec-worker", "libisal", voc()),
        ("retrodec-unpack", "libarchive", b"words"),
    ],
)
def test_another_build_of_a_workers_library_is_a_miss(program, library, content):
    """A copy of the installation has a worker that loads the library from the test's folder."""
    for part in ("bin", "lib/retrodec"):
        shutil.copytree(BUILD / part, f"copy/{part}")
    worker = Path("copy/lib/retrodec", program)
    needed = [line.split() for line in subprocess.getoutput(f"ldd {worker}").splitlines()]
    name, path = next((words[0], words[2]) for words in needed if words[0].startswith(library))
    local = "./" + name[2:]
    worker.write_bytes(worker.read_bytes().replace(name.encode(), local.encode()))
    shutil.copy(path, local)
    write("file", content)

    def is_hit():
        subprocess.run(["copy/bin/retrodec", "decode", "file", "-o", "out", "-q", *CACHE])
        return read_manifest("out/manifest.jsonl")["file"]["cached"]

    assert [is_hit(), is_hit()] == [False, True]
    with open(local, "ab") as other_build:
        other_build.write(b"\0")
    assert [is_hit(), is_hit()] == [False, True]


@pytest.mark.parametrize(
    "text, size",
    [("1.5G", 3 << 29), ("1GB", 1 << 30), ("2mib", 2 << 20), (".5T", 1 << 39), ("0x1B", 27)],
)
def test_sizes_are_taken_as_people_write_them(text, size):
    assert upkeep("stats", "--cache-size", text)["size_limit"] == size
    assert decode(write("a.voc", voc()), "--limit", f"output={text}").status == int(size < 100)


@pytest.mark.parametrize(
    "limit",
    "output=1.5 read=-0.5G read=0K read=1iB read=1GX read=9999999T time=0.0 hash=".split(),
)
def test_other_values_are_refused(limit):
    run = decode(write("a.voc", voc()), "--limit", limit)
    assert run.status == 2 and "such as" in run.stderr


def test_a_time_limit_may_have_a_fraction():
    run = decode(write("spin", "ROGUE spin"), *ROGUE, "--limit", "time=0.25")
    assert "more than 0.25 seconds" in run.lines["spin"]["error"]["message"]
