"""CD images, plain and raw."""

import struct

import pytest
from archivers import NOISE, SECTOR, joliet_iso, raw
from support import decode, samples_in, voc, write

FILES = {"a.voc": voc(NOISE), "D/b.voc": voc(b"second")}


def assert_whole(run, path):
    assert run.status == 0
    assert samples_in(f"out/{path}/a.voc") == NOISE
    assert samples_in(f"out/{path}/D/b.voc") == b"second"


@pytest.mark.parametrize("mode", [1, 2])
def test_a_raw_image_with_audio_behind_it(mode):
    assert_whole(decode(write("cd", raw(joliet_iso(FILES), mode) + NOISE)), "cd")


@pytest.mark.parametrize(
    "offset, oddity",
    [
        (72, b"MASTERED"),
        (1400, b"by some program"),
        (156, b"\x44"),
        (881, b"\2x"),
        (140, bytes(4)),
        (80, struct.pack("<I", 22)),
    ],
)
def test_odd_descriptors(offset, oddity):
    image = bytearray(joliet_iso(FILES))
    for sector in (16, 17):
        struct.pack_into(f"{len(oddity)}s", image, sector * SECTOR + offset, oddity)
    image[19 * SECTOR - 1] = 1  # in the terminator
    assert_whole(decode(write("cd", image)), "cd")


@pytest.mark.parametrize("mode", [None, 1])
def test_a_cut_image_keeps_its_whole_files(mode):
    image = joliet_iso({"a.voc": voc(), "b.voc": voc(NOISE)})[: 100 * SECTOR]
    run = decode(write("cd", raw(image, mode)[:-999] if mode else image))
    assert run.statuses() == {"cd": "partial", "cd/a.voc": "ok", "cd/b.voc": "failed"}
    assert run.lines["cd/b.voc"]["error"]["kind"] == "truncated"


def test_a_file_with_a_sector_in_form_2_is_not_given_in_part():
    image = bytearray(raw(joliet_iso(FILES), 2))
    sector = image.index(NOISE[-3000:][:16]) // 2352
    image[sector * 2352 + 18] = image[sector * 2352 + 22] = 0x20
    run = decode(write("cd", image))
    error = run.lines["cd/a.voc"]["error"]
    assert error["kind"] == "unsupported" and "Form 2" in error["message"]
    assert samples_in("out/cd/D/b.voc") == b"second"


def test_an_image_without_its_folders_says_what_it_is():
    run = decode(write("cd", joliet_iso(FILES)[: 19 * SECTOR]))
    assert run.status == 1 and "CD image" in run.stderr
