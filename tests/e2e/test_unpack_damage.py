"""7z, CAB, tar and the compressors: what is odd is read, and what is bad costs only itself."""

import gzip
import struct
import subprocess
import zlib
from pathlib import Path

import pytest
from archivers import NOISE, flipped, seven_zipped, tarred, zstd
from support import decode, samples_in, voc, write

QUIET = bytes(byte & 15 for byte in NOISE[:100_000])
THREE = {"a": voc(QUIET), "b": voc(QUIET[::-1]), "c": voc(QUIET[1:-1])}


def error_of(run, path):
    error = run.lines[path]["error"]
    return f"{error['kind']}: {error['message']}"


@pytest.mark.parametrize("method", ["LZMA", "LZMA2", "Deflate", "BZip2"])
def test_a_bad_entry_of_a_7z_that_is_not_solid(method):
    packed = seven_zipped(THREE, "-ms=off", f"-m0={method}")
    middle = len(packed) // 2
    run = decode(write("z", packed[:middle] + NOISE[:99] + packed[middle:][99:]))
    assert run.statuses() == {"z": "ok", "z/a": "ok", "z/b": "failed", "z/c": "ok"}
    assert error_of(run, "z/b").startswith("corrupt")
    assert samples_in("out/z/c") == QUIET[1:-1]


def test_a_7z_codec_is_named():
    run = decode(write("z", seven_zipped(THREE, "-m0=Deflate64")))
    causes = {error_of(run, f"z/{name}") for name in THREE}
    assert causes == {"unsupported: the 7z codec Deflate64 is not supported"}


def test_a_cut_7z_and_its_volumes_say_what_they_are():
    packed = seven_zipped(THREE)
    write("in/a.7z.001", packed[:9999])
    write("in/a.7z.002", packed[9999:])
    run = decode("in")
    assert error_of(run, "in/a.7z.001").startswith("truncated: it is a 7z archive")
    assert error_of(run, "in/a.7z.002").startswith("unsupported: it is a later volume of a 7z")


def test_the_later_volumes_of_a_zip_say_what_they_are():
    write("in/a.z02", NOISE[:999])
    write("in/a.zip", NOISE[:999] + b"PK\5\6" + struct.pack("<4H2IH", 2, 2, 1, 1, 50, 949, 0))
    write("in/level.z02", NOISE[:999])
    run = decode("in")
    assert "later volume of a zip" in error_of(run, "in/a.z02")
    assert "later volume of a zip" in error_of(run, "in/a.zip")
    assert run.statuses()["in/level.z02"] == "unknown"


def gcab(entries, *options):
    for name, data in entries.items():
        write(f"loose/{name}", data)
    subprocess.run(["gcab", "-c", *options, "../packed.cab", *entries], cwd="loose", check=True)
    return Path("packed.cab").read_bytes()


@pytest.mark.parametrize("program", [b"", b"MZ" + bytes(40_000)], ids=["bare", "program"])
def test_a_packed_cab(program):
    assert decode(write("c", program + gcab(THREE, "-z"))).status == 0
    assert samples_in("out/c/b") == QUIET[::-1]


def test_no_file_of_a_cab_comes_out_of_a_block_with_a_wrong_checksum():
    packed = gcab({"a": voc(QUIET), "s": voc(NOISE[:999]), "b": voc(b"sample"), "c": voc(QUIET)})
    run = decode(write("c", packed.replace(b"sample", b"simple")))
    assert run.statuses()["c/b"] == run.statuses()["c/c"] == "failed"


def two_folder_cab(first, second, flags=0, volumes=b""):
    def block(data):
        packed = b"CK" + zlib.compress(data, wbits=-15)
        return struct.pack("<IHH", 0, len(packed), len(data)) + packed

    files = struct.pack("<IIHHHH2s", len(first), 0, 0, 0x21, 0, 0x20, b"a")
    files += struct.pack("<IIHHHH2s", len(second), 0, 1, 0x21, 0, 0x20, b"b")
    start = 52 + len(volumes) + len(files)
    blocks = block(first) + block(second)
    sizes = (start + len(blocks), 0, start - len(files), 0)
    header = struct.pack("<4s5I2B5H", b"MSCF", 0, *sizes, 3, 1, 2, 2, flags, 0, 0)
    folders = struct.pack("<IHHIHH", start, 1, 1, start + len(block(first)), 1, 1)
    return header + volumes + folders + files + blocks


def test_a_bad_folder_of_a_cab_costs_only_itself():
    run = decode(write("c", two_folder_cab(voc(), voc(b"second")).replace(b"CKs", b"CK\7", 1)))
    assert run.statuses() == {"c": "ok", "c/a": "failed", "c/b": "ok"}
    assert samples_in("out/c/b") == b"second"


def test_a_volume_of_a_cab_names_the_next():
    run = decode(write("c", two_folder_cab(voc(), voc(), 2, b"DISK2.CAB\0Disk 2\0")))
    assert run.statuses() == {"c": "partial", "c/a": "ok", "c/b": "ok"}
    assert "DISK2.CAB" in error_of(run, "c")


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
def test_a_bad_header_of_a_tar(compress):
    packed = tarred({"a": voc(), "lost": voc(bytes(5000)), "c": voc(b"last")})
    run = decode(write("t", compress(flipped(packed, packed.index(b"lost")))))
    assert run.statuses() == {"t": "partial", "t/a": "ok", "t/c": "ok"}
    assert samples_in("out/t/c") == b"last"


@pytest.mark.parametrize("flavour", ["gnu", "pax"])
def test_a_sparse_entry_that_ends_in_a_hole(flavour):
    sound = voc(bytes(300_000))
    with write("loose/t", sound[:99]).open("r+b") as sparse:
        sparse.truncate(len(sound))
    packed = subprocess.check_output(["tar", "cS", "-H", flavour, "t"], cwd="loose")
    assert len(packed) < len(sound)
    assert decode(write("s", packed)).status == 0
    assert samples_in("out/s/t") == bytes(300_000)


def test_zstd_skips_all_its_kinds_of_notes():
    for kind in range(16):
        note = struct.pack("<II4s", 0x184D2A50 + kind, 4, b"note")
        write(f"in/{kind}", note + zstd(voc()) + note)
    assert list(decode("in").statuses().values()) == ["ok"] * 32


def test_zstd_takes_any_window_that_fits_in_memory():
    packed = subprocess.check_output(["zstd", "--long=28"], input=voc())
    assert decode(write("z", packed), "--limit", "memory=1G").statuses()["z/z"] == "ok"


def test_gzip_data_that_is_damaged_in_its_last_bytes():
    packed = bytes.fromhex("1f8b08000068235fb30a1b217239f237064c96fdfc7f2f3a4afb")
    assert error_of(decode(write("a.gz", packed)), "a.gz") == "corrupt: its gzip data is damaged"


def test_a_gzip_header_may_straddle_a_read():
    first, rest = gzip.compress(voc()[:9]), gzip.compress(voc()[9:])
    header = rest[:3] + b"\x1e" + rest[4:10] + b"\5\0extra" + b"name\0" + b"comment\0"
    header += struct.pack("<H", zlib.crc32(header) & 0xFFFF)
    for before in range(1, len(header) + 1):
        write(f"in/{before}", first.ljust(128 * 1024 - before, b"\0") + header + rest[10:])
    assert list(decode("in").statuses().values()) == ["ok"] * 2 * len(header)


@pytest.mark.parametrize("program", [b"MZ" + bytes(3000), b"\x7fELF" + bytes(430_000)], ids=len)
def test_a_7z_behind_a_program_of_any_size(program):
    packed = program + seven_zipped({"a.voc": voc(b"inside")})
    assert decode(write("p", packed)).status == 0
    assert samples_in("out/p/a.voc") == b"inside"
    assert decode(write("p", packed[:-9])).lines["p"]["error"]["kind"] == "truncated"


@pytest.mark.parametrize("damage, kind", [(0, "unsupported"), (1, "corrupt")])
def test_a_7z_with_an_unknown_field_is_not_called_damaged(damage, kind):
    listed = b"\x01\x7f\x01\xaa\0\0"
    head = struct.pack("<QQI", 0, len(listed), zlib.crc32(listed) ^ damage)
    packed = b"7z\xbc\xaf\x27\x1c\0\3" + struct.pack("<I", zlib.crc32(head)) + head + listed
    assert decode(write("a", packed)).lines["a"]["error"]["kind"] == kind
