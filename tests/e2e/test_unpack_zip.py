"""What only zips have. test_archives.py has what they share with other archives."""

import io
import random
import struct
import subprocess
import zipfile
import zlib
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pytest
from archivers import seven_zipped, stored_rar
from support import cap_memory, decode, release_only, samples_in, voc, write, zipped

SAMPLES = bytes(random.Random(1).choices(b"abc\x90", k=3000))
SOUND = voc(SAMPLES)
STUB = b"MZ" + bytes(5000)
SIZES_FOLLOW, UTF8_NAME = 8, 0x800


@dataclass(frozen=True)
class Entry:
    name: bytes
    method: int = 0
    packed: bytes = SOUND
    flags: int = 0
    size: int = len(SOUND)
    crc: int = zlib.crc32(SOUND)
    extra: bytes = b""

    def fields(self, numbers):
        return struct.pack(
            "<3H4x3I2H", 20, self.flags, self.method, *numbers, len(self.name), len(self.extra)
        )

    def numbers(self):
        return self.crc, len(self.packed), self.size

    def local(self):
        numbers = (0, 0, 0) if self.flags & SIZES_FOLLOW else self.numbers()
        return b"PK\3\4" + self.fields(numbers) + self.name + self.extra + self.packed

    def central(self, offset):
        rest = struct.pack("<10xI", offset) + self.name + self.extra
        return b"PK\1\2\x14\0" + self.fields(self.numbers()) + rest


def with_directory(body, headers, comment=b""):
    directory = b"".join(headers)
    end = struct.pack("<4x2H2IH", *[len(headers)] * 2, len(directory), len(body), len(comment))
    return body + directory + b"PK\5\6" + end + comment


def zip_of(*entries, body=b"", comment=b""):
    headers = []
    for entry in entries:
        headers.append(entry.central(len(body)))
        body += entry.local()
    return with_directory(body, headers, comment)


def lowest_first(numbers, width):
    bits = sum(number << width * place for place, number in enumerate(numbers))
    return bits.to_bytes((width * len(numbers) + 7) // 8, "little")


def deflated(data):
    return zlib.compress(data, wbits=-15)


def by_7z(method):
    write("a.voc", SOUND)
    arguments = ["7z", "a", f"-mm={method}", "7.zip", "a.voc"]
    subprocess.run(arguments, capture_output=True, check=True)
    made = Path("7.zip").read_bytes()
    flags, number, size, name_size, extra_size = struct.unpack_from("<6x2H8xI4x2H", made)
    assert number != 0
    return Entry(b"", number, made[30 + name_size + extra_size:][:size], flags)


# The oldest methods are written with literals only; the codecs' own tests have the rest.
REDUCED = bytes(192) + SOUND.replace(b"\x90", b"\x90\0")
FLAT_TREE = b"\3" + b"\xf5" * 4
METHODS = {
    "shrink": lambda: Entry(b"", 1, lowest_first(SOUND, 9)),
    "reduce 1": lambda: Entry(b"", 2, REDUCED),
    "reduce 4": lambda: Entry(b"", 5, REDUCED),
    "implode": lambda: Entry(b"", 6, FLAT_TREE * 2 + lowest_first([2 * b + 1 for b in SOUND], 9)),
    "deflate": lambda: Entry(b"", 8, deflated(SOUND)),
    "zstd": lambda: Entry(b"", 93, subprocess.check_output(["zstd"], input=SOUND)),
    **{name: partial(by_7z, name) for name in ("Deflate64", "BZip2", "LZMA", "PPMd", "xz")},
}
SHRUNK = replace(METHODS["shrink"](), name=b"old.voc")
FIRST, LAST = Entry(b"first.voc"), Entry(b"last.voc", 8, deflated(SOUND))


def outcomes(packed, *options, **settings):
    """Each line's status or, if it has an error, the kind of that."""
    lines = decode(write("z", packed), *options, **settings).lines
    for path, line in lines.items():
        assert line["format"] != "voc" or samples_in(f"out/{path}") == SAMPLES
    return {
        path.removeprefix("z/"): line["error"]["kind"] if "error" in line else line["status"]
        for path, line in lines.items()
    }


def all_ok(*names):
    return dict.fromkeys(["z", *names], "ok")


@pytest.mark.parametrize("has_directory", [True, False])
@pytest.mark.parametrize("method", METHODS)
def test_each_method_unpacks_and_its_damage_costs_one_entry(method, has_directory):
    good = replace(METHODS[method](), name=b"good.voc")
    entries = [
        FIRST,
        replace(good, name=b"noise", packed=b"\xff" * 40 + good.packed[40:]),
        replace(good, name=b"short", packed=good.packed[: len(good.packed) // 2]),
        replace(good, name=b"crc", crc=1),
        replace(good, name=b"size", size=99),
        good,
        SHRUNK,
    ]
    packed = zip_of(*entries)
    assert outcomes(packed if has_directory else packed[:-30]) == {
        **all_ok("first.voc", "good.voc", "old.voc"),
        **dict.fromkeys(["noise", "short", "crc", "size"], "corrupt"),
    }


@pytest.mark.parametrize("place", [0, 1])
def test_a_damaged_local_header_costs_one_entry(place):
    entries = [FIRST, LAST]
    entries.insert(place, Entry(b"bad"))
    packed = zip_of(*entries).replace(Entry(b"bad").local()[:33], b"?" * 33)
    assert outcomes(packed) == {**all_ok("first.voc", "last.voc"), "bad": "corrupt"}


def test_without_a_directory_the_next_header_is_sought():
    packed = FIRST.local() + b"?" + Entry(b"lost").local()[1:] + LAST.local() + b"PK\1\2"
    assert outcomes(packed) == {"z": "corrupt", "first.voc": "ok", "last.voc": "ok"}


def test_a_wrong_offset_or_size_in_the_directory_costs_one_entry():
    long = Entry(b"long")
    body = FIRST.local() + long.local()
    headers = [
        FIRST.central(0),
        Entry(b"astray").central(100),
        replace(long, packed=SOUND + bytes(40)).central(len(FIRST.local())),
        LAST.central(len(body)),
    ]
    assert outcomes(with_directory(body + LAST.local(), headers)) == {
        **all_ok("first.voc", "last.voc"), "astray": "corrupt", "long": "corrupt",
    }


@pytest.mark.parametrize("signature", [b"PK\7\10", b""])
@pytest.mark.parametrize("layout", ["<3I", "<I2Q"])
def test_a_cut_zip_is_read_by_its_data_descriptors(signature, layout):
    packed = b""
    for entry in (FIRST, Entry(b"empty", 0, b"", size=0, crc=0), SHRUNK, LAST):
        packed += replace(entry, flags=SIZES_FOLLOW).local()
        packed += signature + struct.pack(layout, *entry.numbers())
    assert outcomes(packed[:-100]) == {
        "z": "truncated", "first.voc": "ok", "empty": "unknown", "old.voc": "ok",
        "last.voc": "truncated",
    }


@pytest.mark.parametrize("is_stub_counted", [True, False])
def test_the_end_record_may_lie_far_from_the_end(is_stub_counted):
    comment = b"PK\5\6 is no record".ljust(65_535, b"P")
    packed = zip_of(FIRST, LAST, body=STUB if is_stub_counted else b"", comment=comment)
    packed = (b"" if is_stub_counted else STUB) + packed + bytes(16_384)
    assert outcomes(packed) == all_ok("first.voc", "last.voc")


def test_a_program_with_a_zip_is_not_taken_for_an_archive_that_this_stores():
    rar = stored_rar({"a.voc": SOUND})
    inner = Entry(b"in", 0, rar, size=len(rar), crc=zlib.crc32(rar))
    stub = STUB[:4096]  # the RAR then lies where a self-extractor's would
    assert outcomes(stub + zip_of(inner, SHRUNK)) == all_ok("in", "in/a.voc", "old.voc")


def test_a_zip_that_is_stored_in_a_7z_is_not_taken_for_the_whole():
    packed = seven_zipped({"in": zip_of(SHRUNK)}, "-m0=Copy")
    assert outcomes(packed) == all_ok("in", "in/old.voc")


@pytest.mark.parametrize("stub", [b"", STUB])
def test_zip64_keeps_its_numbers_elsewhere(stub, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 9)
    packed = zipped({"a.voc": SOUND, "b.voc": SOUND})
    assert b"PK\6\6" in packed
    packed = packed[:-14] + b"\xff" * 12 + packed[-2:]
    assert outcomes(stub + packed) == all_ok("a.voc", "b.voc")


def test_the_last_volume_gives_its_whole_entries_and_names_the_others():
    body = SOUND[-99:]
    here = bytearray(LAST.central(len(body)))
    struct.pack_into("<H", here, 34, 1)
    packed = bytearray(with_directory(body + LAST.local(), [FIRST.central(4), here]))
    struct.pack_into("<2H", packed, len(packed) - 18, 1, 1)
    assert outcomes(packed) == {"z": "ok", "first.voc": "unsupported", "last.voc": "ok"}
    assert "another volume" in decode("z").stderr


def unicode_path(stored, name):
    body = struct.pack("<BI", 1, zlib.crc32(stored)) + name.encode()
    return struct.pack("<2H", 0x7075, len(body)) + body


def test_names_are_read_as_their_headers_say():
    names = {
        "T\u00d6NE/A": replace(SHRUNK, name=b"T\x99NE\\A"),
        "caf\u00e9": replace(SHRUNK, name="cafe\u0301".encode(), flags=UTF8_NAME),
        "\u97f3": replace(SHRUNK, name=b"_", extra=unicode_path(b"_", "\u97f3")),
        "renamed": replace(SHRUNK, name=b"renamed", extra=unicode_path(b"_", "stale")),
    }
    assert outcomes(zip_of(*names.values())) == all_ok(*names)


def test_a_symbolic_link_is_named_with_its_target():
    link, packed = zipfile.ZipInfo("link"), io.BytesIO()
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(link, "a/target")
    error = decode(write("z", packed.getvalue())).lines["z/link"]["error"]
    assert error["kind"] == "unsupported" and "link to a/target" in error["message"]


ZEROS = bytes(8 << 20)
KERNEL = Entry(b"0", 8, deflated(ZEROS), size=len(ZEROS), crc=zlib.crc32(ZEROS))


@release_only
def test_entries_that_share_a_header_are_unpacked_once():
    headers = [replace(KERNEL, name=b"%d" % number).central(0) for number in range(500)]
    found = outcomes(with_directory(KERNEL.local(), headers), preexec_fn=cap_memory)
    assert found == {"z": "ok", "0": "unknown", **{str(n): "corrupt" for n in range(1, 500)}}


@release_only
def test_entries_that_quote_each_other_are_refused():
    entries, plain = [KERNEL], b""
    for number in range(1, 500):
        inner = entries[0]
        header = inner.local()[: -len(inner.packed)]
        plain = header + plain
        packed = struct.pack("<B2H", 0, len(header), ~len(header) & 0xFFFF) + inner.local()
        entries.insert(0, Entry(b"%d" % number, 8, packed, size=len(plain) + len(ZEROS)))
    body = entries[0].local()
    headers = [entry.central(len(body) - len(entry.local())) for entry in entries]
    lines = decode(write("z", with_directory(body, headers)), preexec_fn=cap_memory).lines
    assert lines["z/0"]["status"] == "unknown"
    assert all("overlaps" in lines[f"z/{n}"]["error"]["message"] for n in range(1, 500))


def test_output_is_bound_by_the_stated_size_and_that_by_the_limit():
    liar, huge = replace(KERNEL, name=b"liar", size=9), replace(SHRUNK, name=b"huge", size=2 << 20)
    packed = zip_of(liar, huge)
    assert outcomes(packed, "--limit", "output=1M") == {
        "z": "ok", "liar": "corrupt", "huge": "limit",
    }
