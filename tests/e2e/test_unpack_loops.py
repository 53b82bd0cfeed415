"""Archives and disks that never end, or hold too much, are refused in 256 MiB of memory."""

import struct

import pytest
from archivers import joliet_iso
from support import CORPUS, cap_memory, decode, release_only, voc, write, zipped

pytestmark = release_only

FLOPPY = CORPUS / "disks/FLOPPY.IMG"
SECTOR, FAT, ROOT, DATA = 512, 512, 3 * 512, 4 * 512  # in that image


def errors(*arguments):
    run = decode(*arguments, "-j1", preexec_fn=cap_memory)
    assert run.status == 1
    return [line["error"] for line in run.lines.values() if "error" in line]


def record(name, attributes, size):
    """Of a file or a folder that starts in cluster 2."""
    return struct.pack("<11sB14xHI", name.ljust(11), attributes, 2, size).ljust(SECTOR, b"\0")


@pytest.mark.parametrize(
    "after_2, root",
    [(2, record(b"FILE", 0, 9000)), (2, record(b"D", 0x10, 0)), (0xFFF, record(b"D", 0x10, 0))],
    ids=["a file's chain", "a folder's chain", "a folder in itself"],
)
def test_a_loop_in_a_fat_disk(after_2, root):
    image = bytearray(FLOPPY.read_bytes())
    for table in (FAT, FAT + SECTOR):
        struct.pack_into("<H", image, table + 3, after_2)
    image[ROOT:DATA] = root
    deleted = b"\xe5" * 2 * SECTOR
    struct.pack_into(f"{2 * SECTOR}s", image, DATA, deleted if after_2 == 2 else root * 2)
    assert any("used twice" in error["message"] for error in errors(write("disk", image)))


def test_a_folder_of_a_cd_that_holds_itself():
    image = bytearray(joliet_iso({"D/E/a.voc": voc()}))
    outer, inner = (image.index(b"\1\0\0\1\2\0" + name) - 28 for name in (b"D", b"E"))
    struct.pack_into("8s", image, inner + 2, image[outer:][2:10])
    assert [error["kind"] for error in errors(write("cd", image))] == ["corrupt"]


def test_a_file_of_a_cd_that_is_passed_over_at_its_first_sector():
    image = bytearray(joliet_iso({"A": bytes(5000), "b.voc": voc()}))
    struct.pack_into("8s", image, image.index(b"\1\0\0\1\2\0A") - 26, b"")
    run = decode(write("cd", image), "--limit", "output=4K")
    assert run.statuses() == {"cd": "ok", "cd/A": "failed", "cd/b.voc": "ok"}


def test_volumes_that_all_lead_back_to_the_first():
    first = write("set/SET.ARJ", (CORPUS / "archives/arj-set/SET.ARJ").read_bytes())
    for number in range(1, 1000):
        first.with_suffix(f".A{number:02}" if number < 100 else f".{number}").symlink_to(first.name)
    assert errors(first)


@pytest.mark.parametrize("name", ["ART.ARJ", "ART.LZH", "ART.ARC", "FLOPPY.IMG", "zip"])
def test_output_past_the_limit(name):
    write("zip", zipped({"a": bytes(900), "b": bytes(900)}))
    path = next(CORPUS.glob(f"*/{name}"), name)
    assert {error["kind"] for error in errors(path, "--limit", "output=1K")} == {"limit"}
