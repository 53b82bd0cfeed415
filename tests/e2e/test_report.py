"""`report`, `identify --explain`, and the summary's unknown files."""

import csv
import io
import json
from pathlib import Path

import pytest
from support import PROJECT, decode, retrodec, voc, write, zipped

NOISE = bytes(range(256)) * 3


def make_shelf():
    write("shelf/=one/A.VOC", voc())
    write("shelf/=one/CUT.VOC", voc(bytes(100))[:80])
    write("shelf/=one/GAME.EXE", NOISE)
    write("shelf/=one/EMPTY.DAT", b"")
    write("shelf/=one/LEVEL.XYZ", NOISE + b"\1")
    write('shelf/"two", too.zip', zipped({"B.VOC": voc(), "MAP.xyz": NOISE + b"\2\3"}))
    write("shelf/three/A.PCX", min((PROJECT / "corpus/dos").glob("*.PCX")).read_bytes())


def report(*options):
    done = retrodec("report", "out", *options)
    assert (done.status, done.stderr) == (0, "")
    return json.loads(done.stdout) if "--json" in options else done.stdout


def games():
    return {game["game"]: game for game in report("--json")["games"]}


def test_each_game_has_what_it_gave_and_what_is_left():
    make_shelf()
    run = decode("shelf", cache=True)
    one, two = games()["shelf/=one"], games()['shelf/"two", too.zip']
    assert [one[key] for key in ("files", "ok", "damaged", "sounds")] == [5, 1, 1, 2]
    assert [one[f"unknown_{kind}"] for kind in ("programs", "empty", "data")] == [1, 1, 1]
    assert [two[key] for key in ("files", "ok", "sounds", "unknown_data_bytes")] == [3, 2, 1, 770]
    assert games()["shelf/three"]["pictures"] > 0
    whole = report("--json")
    assert whole["total"]["files"] == len(run.lines)
    assert whole["unknown"] == [{"extension": ".xyz", "files": 2, "bytes": 1539}]
    assert [file["path"] for file in whole["damaged"]] == ["shelf/=one/CUT.VOC"]
    assert "shelf/=one/CUT.VOC: partial: " in report()
    assert "unknown programs    1\n  empty files         1\n" in run.stderr
    assert "unknown data        2 .xyz\n" in run.stderr


def test_duplicates_are_found_by_hash_and_a_lack_of_hashes_is_said():
    make_shelf()
    decode("shelf", cache=True)
    (copies,) = report("--json")["duplicates"]
    assert [Path(file["path"]).name for file in copies["files"]] == ["B.VOC", "A.VOC"]
    assert games()["shelf/=one"]["duplicates"] == 1
    decode("shelf")
    assert report("--json")["duplicates"] == []
    assert "not compared" in report()


def test_a_member_is_not_counted_beside_its_own_artifacts():
    write("in/A.VOC", voc())
    decode("in", out="first")
    write("game/PACK.BIN", NOISE + Path("first/in/A.VOC/sound.wav").read_bytes())
    decode("game", "--carve")
    assert games()["game"]["sounds"] == 1


def test_a_map_and_an_animation_count_once_and_as_no_picture():
    artifacts = ["level.png", "level.tmj", "bare.tmj", "levels/1.png", "tiles.png", "palette.png",
                 "walk/000.png", "walk/001.png", "walk.png", "song.mid", "song.ogg"]
    line = {"path": "a", "status": "ok", "artifacts": artifacts, "animations": {"walk": 100}}
    write("out/manifest.jsonl", json.dumps(line))
    counts = games()["a"]
    assert [counts[key] for key in ("maps", "pictures", "animations", "songs")] == [3, 1, 1, 1]


def test_names_stay_text_in_csv_and_on_a_terminal():
    make_shelf()
    write("shelf/\x1b[2J/A.VOC", voc())
    decode("shelf/.")
    rows = list(csv.DictReader(io.StringIO(report("--csv"))))
    assert [row["game"] for row in rows][1:] == ['"two", too.zip', "'=one", "three"]
    assert rows[2]["files"] == "5"
    assert "\x1b" not in report() + report("--csv")


def test_shards_are_joined_and_no_file_counts_twice():
    make_shelf()
    decode("shelf")
    whole = report("--json")
    for shard in ("1/2", "2/2"):
        retrodec("decode", "shelf", "-o", "out", "--no-cache", "--shard", shard)
    assert report("--json") == whole
    Path("out/manifest.jsonl").unlink()
    assert report("--json") == whole


@pytest.mark.parametrize("folder", ["shelf", "shelf/=one"])
def test_the_games_of_an_old_manifest_are_worked_out(folder):
    make_shelf()
    write("shelf/LOOSE.VOC", voc())
    lines = decode(folder).lines.values()
    whole = report("--json")
    old = [json.dumps({key: line[key] for key in line if key != "game"}) for line in lines]
    write("out/manifest.jsonl", "\r\n\r\n".join(old))
    assert report("--json") == whole


def test_a_missing_or_damaged_manifest_is_named():
    done = retrodec("report", "out")
    assert (done.status, "no manifest in out" in done.stderr) == (2, True)
    write("out/manifest.jsonl", '{"path": "a", "status": "ok"}\n[\n')
    done = retrodec("report", "out")
    assert (done.status, "line 2 of out/manifest.jsonl" in done.stderr) == (2, True)


def explain(path, *options):
    done = retrodec("identify", path, "--explain", "--json", "--no-cache", *options)
    return {rule["format"]: rule["why"] for rule in json.loads(done.stdout)["rules"]}


def test_explain_names_the_rules_that_came_near():
    write("A.VOC", voc())
    write("B.VOC", NOISE)
    write("C.ARJ", b"\x60\xea" + NOISE)
    assert explain("A.VOC")["voc"].startswith("fits: ")
    assert "--only" in explain("A.VOC", "--only", "pcx")["voc"]
    assert explain("B.VOC")["voc"].startswith("shares the extension")
    assert explain("C.ARJ")["arj"].startswith("looked closer")
    assert "pcx" not in explain("B.VOC")


def test_explain_says_when_no_rule_came_near():
    write("A.DAT", b"")
    assert "it is empty" in retrodec("identify", "A.DAT", "--explain").stdout
    assert "rules" not in retrodec("identify", "A.DAT", "--json").stdout
