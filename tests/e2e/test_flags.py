"""--all, --extract, --exclude and --kind."""

import subprocess
from pathlib import Path

import crates
import pytest
from support import BUILD, CORPUS, PATIENCE, command, decode, files_in, retrodec, voc, write, zipped

HAS_PLAYERS = (BUILD / "lib/retrodec/retrodec-music").exists()
GAME = {"SFX/A.VOC": voc(), "DOCS/READ.ME": b"\x00words", "SFX/B.VOC": voc(b"other")}


def listed(run):
    return {f"{line['output']}/{name}" for line in run.lines.values() for name in line["artifacts"]}


def test_all_carves_and_makes_the_gallery_and_asks_nothing_of_a_forced_format():
    write("in/blob", b"\x01\x02\x03" * 99 + voc(bytes(range(200))))
    run = decode("in", "--all")
    assert any("carved/" in path for path in run.lines) and Path("out/index.html").exists()
    assert "no file used" not in run.stderr
    assert decode(write("a.voc", voc()), "--all", "--all", "--format", "voc").status == 0
    assert "--all" in decode("in", "--all", "--shard", "1/2").stderr


@pytest.mark.skipif(not HAS_PLAYERS, reason="built without the players")
def test_all_renders_songs_for_as_long_as_the_user_says():
    song = CORPUS / "music/HILLS.MOD"

    def rendered(*options):
        assert "song.ogg" in decode(song, *options).lines[song.name]["artifacts"]
        return Path("out", song.name, "song.ogg").read_bytes()

    short = rendered("--opt", "music=1")
    assert rendered("--opt", "music=1", "--all") == short == rendered("--all", "--opt", "music=1")
    assert rendered("--all") == rendered("--opt", "music=600") != short


def test_extract_adds_the_entries_and_changes_nothing_else():
    inner = zipped({"C.VOC": voc()})
    write("g.zip", zipped({**GAME, "in.zip": inner, "EMPTY": b""}))
    plain, run = decode("g.zip", out="plain"), decode("g.zip", "--extract")
    assert (run.status, run.statuses()) == (0, plain.statuses())
    copies = {f"g.zip/files/{name}": data for name, data in GAME.items()}
    copies |= {"g.zip/files/in.zip": inner, "g.zip/files/EMPTY": b""}
    assert files_in("out") == files_in("plain") | copies | {"g.zip/in.zip/files/C.VOC": voc()}
    assert listed(run) == set(files_in("out"))


def test_extracted_entries_keep_apart_and_inside():
    entries = [("FILES/a.voc", voc()), ("../../up", b"1"), ("up", b"2"), ("up/down", b"3")]
    assert decode(write("g.zip", zipped(entries)), "--extract").status == 0
    assert files_in("out/g.zip/files-2") == {
        "FILES/a.voc": voc(), "up~2": b"1", "up~3": b"2", "up/down": b"3"}


@pytest.mark.parametrize("depth", [0, 8])
def test_a_damaged_entry_is_reported_and_not_extracted(depth):
    write("g.zip", zipped({"bad": b"spoilt", "good": voc()}, 0).replace(b"spoilt", b"SPOILT"))
    run = decode("g.zip", "--extract", "--depth", depth)
    assert run.status == 1 and files_in("out/g.zip/files") == {"good": voc()}
    assert len(run.lines) == (3 if depth else 1)


@pytest.mark.parametrize("pattern, gone", [
    ("*.me", {"DOCS/READ.ME"}),
    ("docs/", {"DOCS/READ.ME"}),
    ("SFX/?.VOC", {"SFX/A.VOC", "SFX/B.VOC"}),
    ("S*.VOC", set()),
    ("FX", set()),
])
def test_exclude_works_alike_on_disk_and_in_archives(pattern, gone):
    crates.lay_out({f"in/{name}": data for name, data in GAME.items()})
    write("g.zip", zipped(GAME))
    run = decode("in", "g.zip", "--exclude", pattern, "--extract")
    left = set(GAME) - gone
    assert set(run.lines) == {"g.zip"} | {f"{at}/{name}" for at in ("in", "g.zip") for name in left}
    assert set(files_in("out/g.zip/files")) == left
    assert run.lines["g.zip"]["contents"]["files"] == len(left)


def test_exclude_takes_a_path_on_disk_but_not_the_folders_above_an_input():
    crates.lay_out({f"top/in/{name}": data for name, data in GAME.items()})
    run = decode("top/in", "--exclude", "./top/in/SFX", "--exclude", "top")
    assert set(run.lines) == {"in/DOCS/READ.ME"}
    assert "SFX" not in retrodec("identify", "top", "--exclude", "sfx", "--no-cache").stdout


def test_an_excluded_member_is_not_written_and_an_excluded_companion_is_still_found():
    crates.lay_out({"in/c": crates.crate({"A.TXT": "a", "B.DOC": "b"}),
                    "in/q": crates.ask("P.DOC"), "in/P.DOC": "p"})
    run = crates.decode("in", "--exclude", "*.doc")
    assert set(run.lines) == {"in/c", "in/c/files/A.TXT", "in/q"}
    assert run.lines["in/c"]["artifacts"] == ["files/A.TXT"]
    assert crates.found_by(run, "in/q") == "P.DOC=p"


def test_the_kinds_divide_the_artifacts_between_them():
    names = ("jazz", "hocus", "music/TUNE.MUS", "dos/FAREWELL.BIN")
    inputs = [*(CORPUS / name for name in names), "--no-render"]
    whole = decode(*inputs)
    endings = {"picture": ".png", "sound": ".wav", "music": ".mid", "map": ".tmj", "text": ".txt",
               "facts": ".json", "data": ""}
    joined = []
    for kind, ending in endings.items():
        run = decode(*inputs, "--kind", kind, out=kind)
        assert run.statuses() == whole.statuses()
        assert listed(run) == set(files_in(kind)) != set()
        assert all(name.endswith(ending) for name in listed(run))
        joined += files_in(kind).items()
    assert sorted(joined) == sorted(files_in("out").items())
    decode(*inputs, "--kind", "map, text", "--kind", "music", out="three")
    assert files_in("three") == files_in("map") | files_in("text") | files_in("music")


@pytest.mark.parametrize("option", ["--kind=", "--kind=pictures", "--kind=map,", "--exclude="])
def test_a_bad_value_is_wrong_usage(option):
    run = decode(CORPUS / "voc", option)
    assert run.status == 2 and option.split("=")[0] in run.stderr


def test_the_cache_and_the_daemon_give_the_same():
    write("g.zip", zipped({**GAME, "S.0SC": (CORPUS / "jazz/SUNSET.0SC").read_bytes()}))
    flags = ["g.zip", "--extract", "--exclude", "B.*", "--kind", "sound,picture"]
    decode(*flags)
    decode("g.zip", "--cache-dir", "cache", out="whole", cache=True)
    for out in ("first", "again"):
        run = decode(*flags, "--cache-dir", "cache", out=out, cache=True)
        assert files_in(out) == files_in("out") and run.lines["g.zip/SFX/A.VOC"]["cached"]
    assert run.lines["g.zip/S.0SC"]["cached"]
    serve = command("serve", "--socket", "socket", "--no-cache")
    with subprocess.Popen(serve, stderr=subprocess.PIPE) as daemon:
        daemon.stderr.readline()
        run = decode(*flags, "--all", "--socket", "socket", out="served")
        daemon.terminate()
        daemon.wait(PATIENCE)
    Path("served/index.html").unlink()
    assert run.status == 0 and files_in("served") == files_in("out")


def test_every_palette_has_a_twin_for_gimp():
    decode(*(CORPUS / name for name in ("jazz", "hocus", "buildengine/PALETTE.DAT")), "--no-render")
    palettes = [*Path("out").rglob("*.pal"), *Path("out").rglob("palette.png")]
    assert {path.with_suffix(".gpl") for path in palettes} == set(Path("out").rglob("*.gpl"))
    triples = Path("out/jazz/BLOCKS.000/sky0.pal").read_bytes()
    rows = ["%3d %3d %3d\tIndex %d\n" % (*triples[3 * i:3 * i + 3], i) for i in range(256)]
    assert Path("out/jazz/BLOCKS.000/sky0.gpl").read_text() == "".join(
        ["GIMP Palette\nName: sky0\nColumns: 16\n#\n", *rows])
