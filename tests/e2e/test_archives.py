"""Archives, members and carving."""

import bz2
import gzip
import lzma
import os
import subprocess
import tarfile
import zipfile
from pathlib import Path

import crates
import pytest
from archivers import NOISE, flipped, joliet_iso, seven_zipped, stored_cab, stored_rar, tarred, zstd
from support import (
    CORPUS,
    LEAST_FILE_LIMIT,
    ROGUE,
    cap_memory,
    decode,
    files_in,
    files_up_to,
    release_only,
    samples_in,
    voc,
    write,
    zipped,
)

COMPRESSORS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstd}
PACKERS = {
    "zip": zipped,
    "self-extractor": lambda entries: b"MZ" + bytes(5000) + zipped(entries),
    "7z": seven_zipped,
    "rar": stored_rar,
    "cab": stored_cab,
    "iso": joliet_iso,
    "tar": tarred,
    **{
        f"tar.{suffix}": lambda entries, compress=compress: compress(tarred(entries))
        for suffix, compress in COMPRESSORS.items()
    },
}


@pytest.mark.parametrize("kind", PACKERS)
def test_an_archive_is_a_folder_whatever_its_name(kind):
    write(
        "game.dat",
        PACKERS[kind](
            {
                "GAME/A.BIN": b"ROGUE companion tiles.dat",
                "GAME/TILES.DAT": b"beside",
                "OTHER/tiles.dat": b"elsewhere",
                "GRÜN.VOC": voc(NOISE),
            }
        ),
    )
    run = decode("game.dat", *ROGUE)
    assert (run.status, run.lines["game.dat"]["format"], len(run.lines)) == (0, "archive", 5)
    assert Path("out/game.dat/GAME/A.BIN/copy.bin").read_bytes() == b"beside"
    assert samples_in("out/game.dat/GRÜN.VOC") == NOISE


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_a_lone_compressed_file_loses_its_suffix(suffix):
    sound = voc(NOISE)
    write(f"A.VOC.{suffix}", COMPRESSORS[suffix](sound[:1000]) + COMPRESSORS[suffix](sound[1000:]))
    assert decode(f"A.VOC.{suffix}").status == 0
    assert samples_in(f"out/A.VOC.{suffix}/A.VOC") == NOISE


@pytest.mark.parametrize("kind", PACKERS)
def test_padding_behind_an_archive_does_no_harm(kind):
    packed = PACKERS[kind]({"a.voc": voc(NOISE)})
    write("in/xmodem", packed + b"\x1a" * 101)
    write("in/sector", packed + bytes(2047))
    assert list(decode("in").statuses().values()) == ["ok"] * 4


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_a_later_frame_with_a_damaged_start_is_not_taken_for_padding(suffix):
    compress = COMPRESSORS[suffix]
    write("a", compress(voc()) + flipped(compress(NOISE), 1))
    run = decode("a")
    assert run.statuses() == {"a": "failed", "a/a": "failed"}
    assert "nor padding" in run.stderr


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_empty_frames_and_zeros_may_lie_between_frames(suffix):
    compress, sound = COMPRESSORS[suffix], voc(NOISE)
    write("a", compress(b"") + compress(sound[:9]) + bytes(200_000) + compress(sound[9:]))
    assert decode("a").status == 0
    assert samples_in("out/a/a") == NOISE


def test_a_compressed_archive_that_is_no_tar_is_one_file():
    write("a.zip.gz", gzip.compress(zipped({"a.voc": voc()})))
    assert set(decode("a.zip.gz").lines) == {"a.zip.gz", "a.zip.gz/a.zip", "a.zip.gz/a.zip/a.voc"}


@pytest.mark.parametrize(
    "pack, status",
    [
        (stored_rar, "ok"),
        (tarred, "ok"),
        (lambda entries: zipped({**entries, "z": NOISE}, zipfile.ZIP_STORED)[:2000], "partial"),
    ],
)
def test_a_zip_at_the_end_of_an_archive_is_not_taken_for_the_whole(pack, status):
    write("outer", pack({"a.voc": voc(), "in.zip": zipped({"a.voc": voc()})}))
    statuses = decode("outer").statuses()
    assert statuses["outer"] == status
    assert statuses["outer/a.voc"] == statuses["outer/in.zip/a.voc"] == "ok"


def test_a_zip_with_a_damaged_directory_is_read_from_the_front():
    packed = zipped({"a.voc": voc(), "b.voc": voc()})
    run = decode(write("z", flipped(packed, packed.rindex(b"PK\1\2"))))
    assert run.statuses()["z/a.voc"] == run.statuses()["z/b.voc"] == "ok"


@pytest.mark.parametrize("maker", [["tar", "c"], ["genisoimage", "-quiet", "-R"]])
def test_a_hard_link_is_a_file_like_any_other(maker):
    Path("loose/D").mkdir(parents=True)
    os.link(write("loose/a.voc", voc(b"linked")), "loose/D/b.voc")
    write("packed", subprocess.check_output([*maker, "."], cwd="loose"))
    assert decode("packed").status == 0
    assert samples_in("out/packed/a.voc") == samples_in("out/packed/D/b.voc") == b"linked"


def test_a_hard_link_leads_to_the_last_earlier_entry_of_its_name():
    link = (tarfile.LNKTYPE, "a")
    entries = {"early": link, "a": voc(b"1st!"), "./a": voc(b"2nd!"), "b": link, "/a": voc()}
    run = decode(write("t", tarred(entries)))
    assert samples_in("out/t/b") == b"2nd!"
    assert "lacks" in run.lines["t/early"]["error"]["message"]


def test_folders_get_no_line_however_they_are_stored():
    packed = zipped({"A": b"", "A/a.voc": voc(), "B/": b"", "T#NE\\": b"", "empty": b""})
    run = decode(write("z", packed.replace(b"T#NE", b"T\x99NE")))
    assert set(run.lines) == {"z", "z/A/a.voc", "z/empty"}


def test_what_macos_adds_is_not_taken_for_the_file_that_it_is_named_after():
    attributes = b"\0\5\x16\7\0\2\0\0Mac OS X        \0\2" + bytes(150)
    names = {path.name for path in CORPUS.rglob("*")}
    write("z", zipped({f"__MACOSX/._{name}": attributes for name in names}))
    assert {line["format"] for line in decode("z").lines.values()} == {"archive", None}


@pytest.mark.parametrize("suffix", COMPRESSORS)
@pytest.mark.parametrize(
    "pack", [voc, lambda samples: tarred({"a.voc": voc(samples), "b.voc": voc()})]
)
def test_a_flipped_bit_under_any_compression_is_never_ok(suffix, pack):
    write("bad", flipped(COMPRESSORS[suffix](pack(NOISE)), 200_000))
    run = decode("bad")
    assert run.status == 1
    assert set(run.statuses().values()) == {"failed"}
    assert files_in("out") == {}


@pytest.mark.parametrize("kind", ["zip", "tar", "tar.gz", "tar.xz"])
def test_a_cut_archive_keeps_its_whole_entries(kind):
    write(
        "cut",
        PACKERS[kind]({"a.voc": voc(NOISE[:150_000]), "b.voc": voc(NOISE[::-1])})[: -10_000 - 1],
    )
    run = decode("cut")
    assert run.statuses() == {"cut": "partial", "cut/a.voc": "ok", "cut/b.voc": "failed"}
    assert run.lines["cut/b.voc"]["error"]["kind"] == "truncated"


def test_an_entry_with_a_bad_crc_or_an_unknown_method_fails_alone():
    packed = zipped(
        {"crc.voc": voc(b"sample"), "old.voc": voc(), "ok.voc": voc()}, zipfile.ZIP_STORED
    )
    packed = bytearray(packed.replace(b"sample", b"simple"))
    wavpack = 97
    packed[packed.index(b"old.voc") - 30 + 8] = packed[
        packed.rindex(b"old.voc") - 46 + 10
    ] = wavpack
    run = decode(write("a.zip", packed))
    assert "CRC" in run.lines["a.zip/crc.voc"]["error"]["message"]
    assert "wav" in run.lines["a.zip/old.voc"]["error"]["message"]
    assert run.lines["a.zip/old.voc"]["error"]["kind"] == "unsupported"
    assert sorted(files_in("out")) == ["a.zip/ok.voc/info.json", "a.zip/ok.voc/sound.wav"]


@pytest.mark.parametrize(
    "name, options, failing",
    [("a.zip", [], "a.zip/a.voc"), ("a.7z", [], "a.7z/a.voc"), ("a.7z", ["-mhe"], "a.7z")],
)
def test_a_password_is_named_as_the_cause(name, options, failing):
    seven_zipped({"a.voc": voc()}, "-psecret", *options, name=name)
    line = decode(name).lines[failing]
    assert line["status"] == "failed" and "password" in line["error"]["message"]


def test_no_name_leads_outside_the_output():
    target = Path("victim").resolve()
    target.mkdir()
    write(
        "deep/a.tar",
        tarred(
            {
                "../../../victim/up.voc": voc(),
                f"{target}/absolute.voc": voc(),
                "..\\..\\back.voc": voc(),
                "link": (tarfile.SYMTYPE, str(target)),
                "link/through.voc": voc(),
                "..": voc(),
                "bell\a.voc": voc(),
            }
        ),
    )
    run = decode("deep/a.tar")
    assert {path for path, status in run.statuses().items() if status == "ok"} == {"a.tar"} | {
        f"a.tar/{name}"
        for name in (
            "victim/up.voc",
            f"{str(target)[1:]}/absolute.voc",
            "back.voc",
            "link/through.voc",
            "_",
            "bell_.voc",
        )
    }
    assert "link" in run.lines["a.tar/link~2"]["error"]["message"]
    assert run.lines["a.tar/back.voc"]["source"] == "..\\..\\back.voc"
    assert not list(target.iterdir())


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_entries_never_share_a_folder():
    names = ["a", "a", "A", "b", "b/sound.wav"]
    write("z", zipped([(name, voc(bytes([number]) * 2)) for number, name in enumerate(names)]))
    decode("z")
    assert [samples_in(f"out/z/{name}")[0] for name in ("a", "a~2", "A", "b~2", "b/sound.wav")] == [
        0,
        1,
        2,
        3,
        4,
    ]


def test_entries_larger_than_memory_holds_go_through_a_temporary_file():
    write("a.zip", zipped({"a.voc": voc(NOISE * 20), "b.voc": voc(b"next")}))
    assert decode("a.zip").status == 0
    assert (samples_in("out/a.zip/a.voc"), samples_in("out/a.zip/b.voc")) == (NOISE * 20, b"next")


@pytest.mark.parametrize(
    "path, folder",
    [(path, "absent") for path in ("-", "zip", "wrap", "game")]
    + [(path, "full") for path in ("-", "zip", "game")],
)
def test_a_run_cannot_go_on_without_its_temporary_folder(path, folder, monkeypatch):
    room = (5 << 20) + LEAST_FILE_LIMIT
    large = bytes(room + 1)
    packed = zipped({"a": large})
    crates.lay_out({"zip": packed, "wrap": b"wrap " + large})
    crates.lay_out({"game/asker": crates.ask("a"), "game/zip": packed})
    Path("full").mkdir()
    monkeypatch.setenv("TMPDIR", folder)
    run = crates.decode(
        path,
        *(["--depth", "0", "--games-at", "0", "-j1"] if path == "game" else []),
        input=large,
        preexec_fn=files_up_to(room),
    )
    assert run.status == 2 and "TMPDIR" in run.stderr
    assert list(run.statuses().values()) == ["failed"]


def test_an_entry_that_cannot_be_unpacked_has_its_stated_size():
    data = NOISE[:100_000]
    stored = zipped({"a": data}, zipfile.ZIP_STORED)
    linked = tarred({"a": data, "b": (tarfile.LNKTYPE, "a")})
    old = bytearray(stored)
    old[8] = old[old.rindex(b"PK\1\2") + 10] = 6
    damaged = {
        "crc": flipped(stored, 5000),
        "method": old,
        "deflate": flipped(zipped({"a": data}), 32),
        "cut": linked[:5000],
        "checksum": flipped(gzip.compress(linked), 5000),
        "password": seven_zipped({"a": data}, "-psecret"),
    }
    crates.lay_out({f"in/{name}": packed for name, packed in damaged.items()})
    lines = [line for line in decode("in").lines.values() if "depth" in line]
    lines += [decode(write("z", stored), "--limit", "output=1K").lines["z/a"]]
    lines += [decode(write("t", linked), "--limit", "output=150K").lines["t/b"]]
    assert [(line["status"], line["size"]) for line in lines] == [("failed", len(data))] * 9


def nested(depth):
    return zipped({"in": nested(depth - 1)}) if depth else voc()


def test_a_chosen_depth_is_a_wish_and_the_default_is_a_limit():
    write("z", nested(9))
    run = decode("z")
    assert (run.status, len(run.lines), run.lines["z" + "/in" * 8]["error"]["kind"]) == (
        1,
        9,
        "limit",
    )
    assert decode("z", "--depth", "9").lines["z" + "/in" * 9]["format"] == "voc"
    run = decode("z", "--depth", "0")
    assert (run.status, list(run.lines), run.lines["z"]["unopened"]) == (0, ["z"], True)


def test_members_are_written_and_decoded_beside_themselves():
    write("m", "ROGUE recur")
    assert list(decode("m", *ROGUE, "--depth", "0", out="flat").lines) == ["m"]
    assert list(files_in("flat")) == ["m/again.bin"]
    run = decode("m", *ROGUE, "--depth", "2")
    assert run.lines["m/again.bin/again.bin"]["output"] == "m/again.bin.d/again.bin.d"
    assert sorted(files_in("out")) == [
        "m/again.bin",
        "m/again.bin.d/again.bin",
        "m/again.bin.d/again.bin.d/again.bin",
    ]
    assert decode("m", *ROGUE).status == 1


@release_only
@pytest.mark.parametrize("limit", ["output=64M", "artifacts=500"])
def test_a_bomb_is_refused_by_the_totals_of_the_file_on_disk(limit):
    bomb = bytes(1 << 20) if "output" in limit else b""
    for _ in range(5):
        bomb = zipped({str(number): bomb for number in range(16)})
    write("in/bomb.zip", bomb)
    write("in/z.voc", voc())
    run = decode("in", "-j2", "--limit", limit, preexec_fn=cap_memory)
    assert {line["error"]["kind"] for line in run.lines.values() if "error" in line} == {"limit"}
    assert len(run.lines) <= 502 and run.statuses()["in/z.voc"] == "ok"


def test_a_large_archive_decodes_inside_another():
    inner = lzma.compress(tarred({str(number): b"" for number in range(12_000)}), preset=1)
    run = decode(write("z", zipped({"in": inner})))
    assert (run.status, len(run.lines)) == (0, 12_002)


def test_thousands_of_members_decode_inside_a_zip_inside_a_7z():
    box = crates.box({str(number): "" for number in range(11_000)})
    write("z", seven_zipped({"in": zipped({"box": box}, zipfile.ZIP_STORED)}))
    run = crates.decode("z")
    assert (run.status, len(run.lines)) == (0, 11_003)


@pytest.mark.parametrize("width, depth, padding", [(16, 7, 20_000), (1000, 2, 0)])
def test_a_bomb_of_nested_archives_ends_at_a_lower_default(width, depth, padding):
    bomb = b""
    for _ in range(depth):
        bomb = zstd(tarred({"a": bomb})[: 512 + -len(bomb) % 512 + len(bomb)] * width)
    bomb += bytes(padding)
    run = decode(write("z", bomb))
    errors = [line["error"] for line in run.lines.values() if "error" in line]
    assert errors and all("--limit artifacts" in error["message"] for error in errors)
    assert len(run.lines) < 13_000 + len(bomb) // 10


@pytest.mark.parametrize(
    "limit, rest",
    [
        ("output=1M", {"a": NOISE * 2, "b": NOISE * 2}),
        ("output=1M", {"a": NOISE, **{f"link{n}": (tarfile.LNKTYPE, "a") for n in range(4)}}),
        ("artifacts=20", {str(n): b"" for n in range(20)}),
        ("artifacts=500", {f"{n}/{'d/' * 200}a.voc": voc() for n in range(3)}),
    ],
)
def test_what_came_before_a_limit_is_kept_and_hard_links_and_folders_count(limit, rest):
    run = decode(write("t", tarred({"first": voc(b"kept"), **rest})), "--limit", limit)
    assert (run.status, run.lines["t"]["error"]["kind"]) == (1, "limit")
    assert samples_in("out/t/first") == b"kept"


def test_a_file_behind_a_limit_is_named_but_not_decoded():
    write("t", tarred({"a": voc(), "b": voc(), "c": voc(), "d": b"words"}))
    run = decode("t", "-j1", "--limit", "artifacts=4")
    assert [run.statuses()[f"t/{name}"] for name in "abcd"] == ["ok", "ok", "failed", "unknown"]
    run = decode(write("t", tarred(dict.fromkeys("abcd", voc()))), "-j1", "--limit", "artifacts=4")
    assert (run.lines["t/d"]["format"], run.lines["t/d"]["error"]["kind"]) == ("voc", "limit")


def test_carving_finds_sounds_in_unknown_files_and_behind_known_ones():
    picture = (CORPUS / "dos/LEVEL.PCX").read_bytes()
    write("in/GAME.EXE", NOISE[:1001] + voc(b"first!") + NOISE + picture + NOISE[:5])
    write("in/TWO.VOC", voc(b"outer!") + voc(b"inner!"))
    assert len(decode("in", out="plain").lines) == 2
    run = decode("in", "--carve")
    second = f"carved/{1001 + len(voc(b'first!')) + len(NOISE):08x}.pcx"
    assert run.lines["in/GAME.EXE"]["artifacts"] == ["carved/000003e9.voc", second]
    assert run.statuses()["in/GAME.EXE"] == "unknown"
    assert Path("out/in/GAME.EXE", second).read_bytes() == picture
    assert samples_in("out/in/GAME.EXE/carved/000003e9.voc.d") == b"first!"
    assert samples_in("out/in/TWO.VOC/carved/00000027.voc.d") == b"inner!"
