"""RAR, old and new."""

import struct
import zlib
from pathlib import Path

import pytest
from archivers import NOISE, flipped, rar_block, rar_file, rar_start
from support import ROGUE, decode, samples_in, voc, write

SOLID_ARCHIVE, SOLID = 0x08, 0x10
A, B = voc(NOISE[:500]), voc(NOISE[500:900])


def code(symbol, count):
    """In a complete code whose first symbols are one bit shorter than the rest."""
    width = (count - 1).bit_length()
    shorter = (1 << width) - count
    return f"{symbol:0{width - 1}b}" if symbol < shorter else f"{symbol + shorter:0{width}b}"


def packed(version, data, repeats=0, is_first=True):
    """`repeats` times the three bytes that lie four back, and then literals."""
    lengths, *counts = (19, 298, 48, 28) if version == 20 else (20, 299, 60, 17, 28)
    main, distances = counts[:2]
    tables = "00" + "".join(f"{len(code(each, lengths)):04b}" for each in range(lengths))
    tables += "".join(code(len(code(each, n)), lengths) for n in counts for each in range(n))
    match = code(270 if version == 20 else 271, main) + code(3, distances)
    bits = (tables if is_first else "") + match * repeats
    bits += "".join(code(byte, main) for byte in data)
    bits += "" if version == 20 else code(256, main) + "00"
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8, "big")


def packed_file(name, data, version=29, **more):
    is_first = not more.get("flags", 0) & SOLID
    return rar_file(name, data, packed(version, data, is_first=is_first), version, **more)


def errors(run):
    return {path: line["error"]["kind"] for path, line in run.lines.items() if "error" in line}


@pytest.mark.parametrize("version", [20, 29])
@pytest.mark.parametrize("program", [b"", b"MZ" + bytes(40_000)], ids=["bare", "program"])
def test_packed_entries(version, program):
    files = packed_file(b"a", A, version) + packed_file(b"b", B, version)
    assert decode(write("r", program + rar_start() + files + b"\x1a" * 99)).status == 0
    assert samples_in("out/r/a") + samples_in("out/r/b") == NOISE[:900]


@pytest.mark.parametrize("version", [20, 29])
def test_a_solid_entry_repeats_an_earlier_one_past_a_stored_one(version):
    tiles = rar_file(b"t", b"abcdab!", packed(version, b"!", 2, False), version, SOLID)
    files = packed_file(b"first", b"..abcd", version) + rar_file(b"b", B, flags=SOLID) + tiles
    user = rar_file(b"user", b"ROGUE companion t")
    assert decode(write("r", rar_start(SOLID_ARCHIVE) + files + user), *ROGUE).status == 0
    assert Path("out/r/user/copy.bin").read_bytes() == b"abcdab!"


def test_comments_lie_outside_the_checksums():
    comment = rar_block(0x75, 0, struct.pack("<HBBH", 2, 15, 0x30, 0), b"hi")
    files = rar_file(b"a", A, flags=0x08, comment=comment) + packed_file(b"b", B, comment=comment)
    assert decode(write("r", rar_start(0x02, comment) + files)).status == 0
    assert samples_in("out/r/a") + samples_in("out/r/b") == NOISE[:900]


def test_a_name_in_unicode():
    name = b"_.voc\0" + b"\x97" + bytes([0b01_11_0000, 0xF3, 2])
    run = decode(write("r", rar_start() + rar_file(name, A, flags=0x200)))
    assert run.statuses() == {"r": "ok", "r/音.voc": "ok"}


@pytest.mark.parametrize(
    "bad, kind, cause",
    [
        (flipped(packed_file(b"a", A), 400), "corrupt", "damaged"),
        (flipped(rar_file(b"a", A), 400), "corrupt", "CRC"),
        (flipped(rar_file(b"a", A), 20), "corrupt", "header"),
        (packed_file(b"a", A, version=15), "unsupported", "RAR 1.5"),
        (packed_file(b"a", A, flags=0x04), "unsupported", "password"),
        (packed_file(b"a", A, flags=0x01), "truncated", "another volume"),
    ],
    ids=["packed", "stored", "header", "old", "locked", "split"],
)
def test_a_bad_entry_costs_itself_and_those_that_are_solid_with_it(bad, kind, cause):
    run = decode(write("r", rar_start() + bad + packed_file(b"b", B)))
    assert errors(run) == {"r/a": kind} and cause in run.stderr
    assert samples_in("out/r/b") == NOISE[500:900]


def test_damage_in_a_solid_archive_is_named_for_each_later_entry():
    files = flipped(packed_file(b"a", A), 400) + packed_file(b"b", B, flags=SOLID)
    run = decode(write("r", rar_start(SOLID_ARCHIVE) + files))
    assert "earlier entry" in run.lines["r/b"]["error"]["message"]


def test_a_cut_archive_keeps_its_whole_entries():
    run = decode(write("r", rar_start() + packed_file(b"a", A) + packed_file(b"b", B)[:-9]))
    assert errors(run) == {"r": "truncated", "r/b": "truncated"}
    assert run.statuses()["r/a"] == "ok"


def number(value):
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + number(value // 128)


def block5(*fields):
    body = b"".join(number(each) if isinstance(each, int) else each for each in fields)
    body = number(len(body)) + body
    return struct.pack("<I", zlib.crc32(body)) + body


def file5(name, data, extra=b"", size=None, method=0):
    extra = extra and number(len(extra)) + extra
    sizes = (3, len(extra), len(data)) if extra else (2, len(data))
    crc = struct.pack("<I", zlib.crc32(data))
    fields = (4, size or len(data), 0x20, crc, method << 7, 0, len(name), name)
    return block5(2, *sizes, *fields, extra) + data


def rar5(*blocks, main=block5(1, 0, 0)):
    return b"Rar!\x1a\x07\x01\x00" + main + b"".join(blocks) + block5(5, 0, 0) + bytes(32)


def test_a_file_reference_has_the_bytes_of_its_original():
    reference = file5(b"b", b"", extra=b"\5\5\0\3D/a", size=len(A))
    assert decode(write("r", rar5(file5(b"D/a", A), reference))).status == 0
    assert samples_in("out/r/b") == NOISE[:500]


@pytest.mark.parametrize(
    "extra, kind", [(b"", "corrupt"), (b"\1\0\0\17" + bytes(32), "unsupported")]
)
def test_a_bad_or_locked_entry_of_rar_5_costs_only_itself(extra, kind):
    bad = file5(b"a", b"\0\1" + NOISE[:99], extra, size=500, method=3)
    run = decode(write("r", rar5(bad, file5(b"b", B))))
    assert errors(run) == {"r/a": kind} and run.statuses()["r/b"] == "ok"


@pytest.mark.parametrize(
    "archive, cause",
    [
        (rar_start(0x80) + NOISE[:99], "password"),
        (rar5(NOISE[:99], main=block5(4, 0, 0, 0, 15, bytes(16))), "password"),
        (rar5(main=block5(1, 0, 3, 1)), "later volume"),
        (b"RE~^\7\0\x80" + NOISE[:99], "RAR 1.4"),
    ],
    ids=["locked", "locked-5", "volume", "old"],
)
def test_what_cannot_be_listed_says_what_it_is(archive, cause):
    run = decode(write("r", archive))
    assert errors(run) == {"r": "unsupported"} and cause in run.stderr


def test_spare_bytes_in_a_header_of_rar_5_are_not_called_damage():
    """A later libarchive reads them."""
    file, skipped = file5(b"a.voc", voc()), block5(16, 4, *[0] * 8)
    archive = rar5(file, main=block5(1, 0, 0, *[0] * 8))
    for odd in (archive, rar5(file5(b"b", b"b"), skipped, file)):
        lines = decode(write("r", odd)).lines
        assert "r/a.voc" in lines or lines["r"]["error"]["kind"] == "unsupported"
    damaged = archive[:8] + bytes(4) + archive[12:]
    assert decode(write("r", damaged)).lines["r"]["error"]["kind"] == "corrupt"
