"""Makes archives for the tests."""

import io
import random
import struct
import subprocess
import tarfile
import zlib
from pathlib import Path

from support import write

SECTOR = 2048
NOISE = random.Random(1).randbytes(300_000)


def tarred(entries):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for name, data in entries.items():
            header = tarfile.TarInfo(name)
            if isinstance(data, tuple):
                header.type, header.linkname = data
                data = b""
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
    return packed.getvalue()


def zstd(data):
    return subprocess.run(["zstd"], input=data, capture_output=True, check=True).stdout


def seven_zipped(entries, *options, name="packed.7z"):
    for path, data in entries.items():
        write(f"loose/{path}", data)
    subprocess.run(
        ["7z", "a", *options, f"../{name}", "."], cwd="loose", capture_output=True, check=True
    )
    return Path(name).read_bytes()


def rar_block(kind, flags, body, comment=b""):
    rest = struct.pack("<BHH", kind, flags, 7 + len(body) + len(comment)) + body
    return struct.pack("<H", zlib.crc32(rest) & 0xFFFF) + rest + comment


def rar_start(flags=0, comment=b""):
    return b"Rar!\x1a\x07\x00" + rar_block(0x73, flags, bytes(6), comment)


def rar_file(name, data, packed=None, version=20, flags=0, comment=b""):
    method, packed = (0x30, data) if packed is None else (0x33, packed)
    fields = struct.pack("<IIBI", len(packed), len(data), 0, zlib.crc32(data))
    fields += struct.pack("<IBBHI", 1 << 21, version, method, len(name), 0x20)
    return rar_block(0x74, 0x8000 | flags, fields + name, comment) + packed


def stored_rar(entries):
    files = (rar_file(n.replace("/", "\\").encode("cp437"), data) for n, data in entries.items())
    return rar_start() + b"".join(files) + rar_block(0x7B, 0, b"")


def stored_cab(entries):
    files, data = b"", b""
    for name, content in entries.items():
        files += struct.pack("<IIHHHH", len(content), len(data), 0, 0x21, 0, 0x20)
        files += name.replace("/", "\\").encode("cp437") + b"\0"
        data += content
    pieces = [data[start:][:0x8000] for start in range(0, len(data), 0x8000)]
    blocks = b"".join(struct.pack("<IHH", 0, len(piece), len(piece)) + piece for piece in pieces)
    start = 44 + len(files)
    header = struct.pack(
        "<4s5I2B5H", b"MSCF", 0, start + len(blocks), 0, 44, 0, 3, 1, 1, len(entries), 0, 0, 0
    )
    return header + struct.pack("<IHH", start, len(pieces), 0) + files + blocks


def joliet_iso(entries):
    for path, data in entries.items():
        write(f"loose/{path}", data)
    arguments = ["genisoimage", "-quiet", "-J", "-input-charset", "utf-8", "loose"]
    return subprocess.run(arguments, capture_output=True, check=True).stdout


def raw(image, mode):
    header = b"\0" + b"\xff" * 10 + b"\0\0\2\0" + bytes([mode]) + bytes(8 if mode == 2 else 0)
    sectors = (image[start:][:SECTOR] for start in range(0, len(image), SECTOR))
    return b"".join((header + data).ljust(2352, b"\xec") for data in sectors)


def flipped(data, offset):
    return data[:offset] + bytes([data[offset] ^ 1]) + data[offset:][1:]
