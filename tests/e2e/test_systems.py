"""Other linkers, kernels and installations, and files that are there but hard to open."""

import ctypes
import errno
import fcntl
import os
import shutil
import signal
import struct
import subprocess
from pathlib import Path

import pytest
import support
from support import (
    BUILD,
    CORPUS,
    IS_ARM64,
    ROGUE,
    as_ordinary_user,
    decode,
    read_manifest,
    release_only,
    retrodec,
    samples_in,
    voc,
    write,
    zipped,
)

LINKED = BUILD / "tests/e2e/plugins/linked"
DT_HASH, DT_SYMTAB, DT_RELR = 4, 6, 36
PT_DYNAMIC = 2


# ---- Linkers


def linked_plugin(way):
    path = LINKED / f"linked-{way}.so"
    if way == "packed" and not path.exists():
        pytest.skip("this linker cannot pack relocations")
    if way == "guarded" and not IS_ARM64:
        pytest.skip("only arm64 has tags for branch protection")
    return bytearray(path.read_bytes())


def decode_with(plugin):
    write("plugins/rogue.so", plugin)
    write("other.txt", "found")
    return decode(write("m.bin", "ROGUE companion other.txt"), "--plugin-dir", "plugins")


def find_tags(plugin):
    """The address of a plugin's dynamic tags, and their values. Tables lie at their addresses."""
    table, count = struct.unpack_from("<Q16xH", plugin, 32)
    segments = [struct.unpack_from("<I4xQQ8xQ", plugin, table + 56 * i) for i in range(count)]
    [(offset, address, size)] = [rest for kind, *rest in segments if kind == PT_DYNAMIC]
    return address, dict(struct.iter_unpack("<QQ", plugin[offset:][:size]))


@pytest.mark.parametrize("way", ["guarded", "packed", "rpath", "runpath", "sysv", "versioned"])
def test_a_plugin_may_be_linked_as_other_systems_link(way):
    assert "refused" not in decode_with(linked_plugin(way)).stderr
    assert Path("out/m.bin/copy.bin").read_text() == "found"


@release_only
@pytest.mark.parametrize("target", ["header", "tags", "tags by a mark", "mark without a start"])
def test_packed_relocations_are_vetted(target):
    plugin = linked_plugin("packed")
    address, tags = find_tags(plugin)
    words = {
        "header": [0],
        "tags": [address],
        "tags by a mark": [address - 16, 0b101],
        "mark without a start": [0b1, 0b1],
    }[target]
    struct.pack_into(f"<{len(words)}Q", plugin, tags[DT_RELR], *words)
    assert "is refused: it is a malformed shared object" in decode_with(plugin).stderr


@release_only
def test_a_circle_in_a_sysv_hash_table_is_refused():
    plugin = linked_plugin("sysv")
    table = find_tags(plugin)[1][DT_HASH]
    [buckets] = struct.unpack_from("<I", plugin, table)
    struct.pack_into("<I", plugin, table + 8, 1)
    struct.pack_into("<I", plugin, table + 8 + 4 * (buckets + 1), 1)
    assert "is refused: it is a malformed shared object" in decode_with(plugin).stderr


@release_only
def test_a_resolver_is_found_through_a_sysv_hash_table():
    plugin = linked_plugin("sysv")
    symbols, global_object, global_resolver = find_tags(plugin)[1][DT_SYMTAB], 0x11, 0x1A
    kinds = range(symbols + 4, len(plugin), 24)
    plugin[next(at for at in kinds if plugin[at] == global_object)] = global_resolver
    assert "is refused: it has an IFUNC resolver" in decode_with(plugin).stderr


# ---- Kernels


def without_close_range():
    """For preexec_fn: the system call is then as unknown as it is before Linux 5.9."""
    load_number, jump_if_equal, give, close_range = 0x20, 0x15, 0x06, 436
    fail, allow = 0x50000, 0x7FFF0000
    steps = [
        (load_number, 0, 0, 0),
        (jump_if_equal, 0, 1, close_range),
        (give, 0, 0, fail | errno.ENOSYS),
        (give, 0, 0, allow),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    no_new_privileges, set_seccomp, by_filter = 38, 22, 2
    libc = ctypes.CDLL(None)
    assert libc.prctl(no_new_privileges, 1, 0, 0, 0) == 0
    assert libc.prctl(set_seccomp, by_filter, program, 0, 0) == 0


def test_a_kernel_without_close_range():
    run = decode(write("a.zip", zipped({"a.voc": voc()})), preexec_fn=without_close_range)
    assert run.statuses() == {"a.zip": "ok", "a.zip/a.voc": "ok"}


# ---- Installations


@pytest.fixture
def helpers():
    """The helpers' folder of a copy of the program that knows one family."""
    for name in ["retrodec-worker", "retrodec-unpack", "plugins/voc.so"]:
        copy = write(f"copy/lib/retrodec/{name}", (BUILD / "lib/retrodec" / name).read_bytes())
        copy.chmod(0o755)
    write("copy/bin/retrodec", (BUILD / "bin/retrodec").read_bytes()).chmod(0o755)
    return Path("copy/lib/retrodec")


def run_copy(*arguments, **variables):
    write("a.zip", zipped({"a.voc": voc()}))
    words = ["copy/bin/retrodec", "decode", "a.zip", "-o", "out", "--no-cache", *arguments]
    return subprocess.run(words, env={**os.environ, **variables}, capture_output=True, text=True)


@pytest.mark.parametrize("way", [[], ["--no-sandbox"], ROGUE])
def test_a_run_without_any_of_its_own_plugins_stops(helpers, way):
    write(helpers / "plugins/voc.so", "not a program")
    run = run_copy(*way)
    assert run.returncode == 2
    assert "own plugins loads; voc.so is refused: it " in run.stderr


def test_a_run_without_any_plugin_stops(helpers):
    (helpers / "plugins/voc.so").unlink()
    run = run_copy()
    assert run.returncode == 2 and "there are no plugins in" in run.stderr


def test_one_refused_plugin_of_its_own_is_only_a_warning(helpers):
    write(helpers / "plugins/bad.so", "not a program")
    run = run_copy()
    assert run.returncode == 0 and "bad.so is refused" in run.stderr


@release_only
@pytest.mark.parametrize(
    "program, library", [("retrodec-worker", "libisal.so"), ("retrodec-unpack", "libarchive.so")]
)
def test_workers_find_libraries_by_ld_library_path_or_name_the_one_they_lack(
    helpers, program, library
):
    path = helpers / program
    needs = subprocess.check_output(["ldd", path], text=True).splitlines()
    [(name, _, place, _)] = [line.split() for line in needs if library in line]
    alias = name.replace("lib", "own")
    path.write_bytes(path.read_bytes().replace(name.encode(), alias.encode()))
    run = run_copy()
    assert run.returncode == 2
    assert f"{program} did not start: error while loading shared libraries: {alias}" in run.stderr

    os.mkdir("module")
    os.symlink(place, f"module/{alias}")
    assert run_copy(LD_LIBRARY_PATH=os.path.abspath("module")).returncode == 0
    assert read_manifest("out/manifest.jsonl")["a.zip/a.voc"]["status"] == "ok"


@pytest.mark.parametrize("deed, words", [("exit 3", "exit status 3"), ("kill -9 $$", "signal 9")])
def test_a_worker_that_ends_without_a_word(helpers, deed, words):
    write(helpers / "retrodec-worker", f"#!/bin/sh\n{deed}\n")
    run = run_copy()
    assert run.returncode == 2 and words in run.stderr.split("did not start: ")[1]


@pytest.mark.parametrize(
    "charset, way", [("CP437", []), ("UTF-16BE", []), ("CP437", ["--no-sandbox"])]
)
def test_a_missing_character_set_names_its_remedy(charset, way, monkeypatch):
    write("gconv/gconv-modules", f"module {charset}// INTERNAL absent 1\n")
    monkeypatch.setenv("GCONV_PATH", os.path.abspath("gconv"))
    run = decode(write("a.zip", zipped({"a.voc": voc()})), *way)
    assert run.status == 2
    assert f"{charset} is not installed" in run.stderr and "glibc-gconv-extra" in run.stderr


# ---- Files


@pytest.fixture
def lease():
    """Holds a file as Samba does, and lets go when the kernel says that somebody wants it."""
    held = []

    def hold(path):
        held.append(os.open(path, os.O_RDWR))
        fcntl.fcntl(held[0], fcntl.F_SETLEASE, fcntl.F_WRLCK)

    before = signal.signal(signal.SIGIO, lambda *_: os.close(held.pop()))
    yield hold
    signal.signal(signal.SIGIO, before)
    assert not held, "nobody asked for it"


@pytest.mark.parametrize("leased", ["in/a.voc", "in/other.txt", "list"])
def test_a_file_under_a_write_lease_is_waited_for(lease, leased):
    write("in/a.voc", voc(b"leased"))
    write("in/m.bin", "ROGUE companion other.txt")
    write("in/other.txt", "found")
    write("list", "in/a.voc\nin/m.bin\n")
    lease(leased)
    run = decode("--files-from", "list", *ROGUE)
    assert run.status == 0
    outputs = {Path(path).name: Path("out", line["output"]) for path, line in run.lines.items()}
    assert samples_in(outputs["a.voc"]) == b"leased"
    assert (outputs["m.bin"] / "copy.bin").read_text() == "found"


def line_of(path, *arguments):
    run = decode(path, *ROGUE, *arguments, cache=True, preexec_fn=as_ordinary_user)
    return next(line for name, line in run.lines.items() if name.endswith(Path(path).name))


def assert_is_denied(line, name):
    assert line["status"] != "ok" and "missing" not in line
    assert line["error"]["kind"] == "io"
    assert f"its companion {name} is unreadable" in line["error"]["message"]
    assert "Permission denied" in line["error"]["message"]


def test_an_unreadable_companion_is_not_absent_for_the_cache_either():
    asker = write("in/m.bin", "ROGUE companion other.txt")
    write("in/other.txt", "found").chmod(0)
    assert_is_denied(line_of(asker), "other.txt")
    os.unlink("in/other.txt")
    assert line_of(asker)["status"] == "ok"
    write("in/other.txt", "found").chmod(0)
    assert_is_denied(line_of(asker), "other.txt")
    os.chmod("in/other.txt", 0o644)
    assert line_of(asker)["artifacts"] == ["copy.bin"]


def test_what_can_be_had_without_an_unreadable_companion_is_kept():
    shutil.copytree(CORPUS / "jazz", "in")
    os.chmod("in/BLOCKS.000", 0)
    line = line_of("in/LEVEL1.000")
    assert_is_denied(line, "BLOCKS.000")
    assert line["status"] == "partial" and line["artifacts"]


def test_no_companion_is_absent_from_a_folder_that_cannot_be_listed():
    asker = write("in/m.bin", "ROGUE companion other.txt")
    write("in/other.txt", "found")
    os.chmod("in", 0o100)
    line = line_of(asker)
    os.chmod("in", 0o700)
    assert_is_denied(line, "other.txt")


def test_a_damaged_companion_in_an_archive_is_not_missing():
    entries = {"m.bin": "ROGUE companion other.txt", "other.txt": "undamaged"}
    write("a.zip", zipped(entries, method=0).replace(b"undamaged", b"--damaged"))
    line = decode("a.zip", *ROGUE).lines["a.zip/m.bin"]
    assert (line["status"], line["error"]["kind"]) == ("failed", "corrupt")
    assert "its companion other.txt is unreadable" in line["error"]["message"]


def test_the_bundle_stands_in_only_while_our_plugins_are_as_installed(monkeypatch):
    shutil.copytree(BUILD / "lib/retrodec", "copy/lib/retrodec")
    shutil.copytree(BUILD / "bin", "copy/bin")
    monkeypatch.setattr(support, "RETRODEC", Path("copy/bin/retrodec").absolute())
    plugins = Path("copy/lib/retrodec/plugins")
    shutil.copy2(ROGUE[1] / "rogue.so", plugins)
    bundled = retrodec("formats").stdout
    assert "rogue" in bundled

    damaged = write(plugins / "xge.so", "no plugin")
    assert "xge.so" in retrodec("formats").stderr
    os.utime(damaged, (0, 0))
    assert retrodec("formats").stdout == bundled
    damaged.unlink()
    rest = [line for line in bundled.splitlines() if not line.startswith("xge-")]
    assert retrodec("formats").stdout.splitlines() == rest
