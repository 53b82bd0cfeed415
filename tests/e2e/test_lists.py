"""--files-from and --shard."""

from pathlib import Path

import pytest
from support import CORPUS, ROGUE, decode, files_in, read_manifest, voc, write


@pytest.mark.parametrize(
    "text",
    [
        b"a/1.voc\nb/2 b.voc\n",
        b"a/1.voc\nb/2 b.voc",
        b"\xef\xbb\xbfa/1.voc\r\n\r\n  \r\n./b//2 b.voc\r\na/1.voc\r\n",
        b"a/1.voc\rb/2 b.voc\r",
        b"a/1.voc\r\rb/2 b.voc \r\n",
        b"a/1.voc   \nb/2 b.voc \t\r\n",
        b"a/1.voc\0b/2 b.voc\0",
        b".\n./a\n./a/1.voc\n./b\n./b/2 b.voc\n",
        b"a/1.voc\na\nb/2 b.voc\nb\n",
    ],
)
def test_listed_paths_keep_their_folders(text):
    write("a/1.voc", voc())
    write("b/2 b.voc", voc())
    expected = {"a/1.voc": "ok", "b/2 b.voc": "ok"}
    assert decode("--files-from", write("../list", text)).statuses() == expected
    assert decode("--files-from", "-", input=text).statuses() == expected


def test_a_list_with_nuls_may_have_newlines_in_names():
    write("a\nb", voc())
    assert decode("--files-from", "-", input=b"a\nb\0").statuses() == {"a\nb": "ok"}


def test_a_name_may_really_end_in_a_space_or_hold_a_carriage_return():
    for name in ("a", "a ", "b\rc", "d"):
        write(name, voc())
    assert decode("--files-from", "-", input=b"a \nb\rc\n").statuses() == {"a ": "ok", "b\rc": "ok"}
    assert decode("--files-from", "-", input=b"a \rd \r").statuses() == {"a ": "ok", "d": "ok"}
    assert decode("--files-from", "-", input=b"d \0").statuses() == {"d ": "failed"}


def test_a_list_in_utf16_is_refused_by_name():
    run = decode("--files-from", write("list", "a.voc\r\n".encode("utf-16")))
    assert run.status == 2 and "UTF-16" in run.stderr


def test_listed_paths_from_above_stay_beneath_the_output():
    above = write("../x/a.voc", voc()).resolve()
    write("x/a.voc", voc())
    run = decode("--files-from", "-", input=f"../x/a.voc\nx/a.voc\n{above}\n".encode())
    assert set(run.lines) == {"x/a.voc", "x/a.voc~2", str(above)[1:]}


def test_a_listed_file_finds_companions_that_are_not_listed():
    write("game/user", "ROGUE companion TILES")
    write("game/tiles", "found")
    decode("--files-from", "-", *ROGUE, input=b"game/user\n")
    assert files_in("out") == {"game/user/copy.bin": b"found"}


def test_shards_together_equal_one_run():
    whole = decode(CORPUS, out="whole")
    shares = []
    for shard in (1, 2, 3):
        assert decode(CORPUS, "--shard", f"{shard}/3").status == 0
        shares.append(read_manifest(f"out/manifest-{shard}.jsonl"))
    assert all(shares) and sum(map(len, shares)) == len(whole.lines)
    assert {**shares[0], **shares[1], **shares[2]} == whole.lines
    assert files_in("out") == files_in("whole")
    assert not Path("out/manifest.jsonl").exists()


def test_a_path_is_in_the_same_shard_in_every_release():
    def shard_of(path):
        value = 0xCBF29CE484222325
        for byte in path.encode():
            value = (value ^ byte) * 0x100000001B3 % 2**64
        return (value ^ value >> 32) % 2**32 % 4 + 1

    paths = [str(write(f"in/{number}", "")) for number in range(40)]
    decode("in", "--shard", "3/4")
    assert set(read_manifest("out/manifest-3.jsonl")) == {
        path for path in paths if shard_of(path) == 3
    }
