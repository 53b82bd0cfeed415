"""--dat, with DATs and dumps of our own."""

import hashlib
import json
import os
import random
import subprocess
import zlib
from pathlib import Path

import pytest
from support import CORPUS, command, decode, retrodec, voc, wait_until, write, zipped

SOUND = voc()
NOISE = random.Random(1).randbytes(3000)
IMAGE = random.Random(2).randbytes(16384)
NES = b"NES\x1a\x01" + bytes(11) + IMAGE


def crc(data):
    return f"{zlib.crc32(data):08x}"


def sha1(data):
    return hashlib.sha1(data).hexdigest()


def rom(name, data):
    return {"name": name, "size": len(data), "crc": crc(data), "sha1": sha1(data)}


def logiqx(games, title="List"):
    def element(fields):
        return "<rom " + " ".join(f'{key}="{value}"' for key, value in fields.items()) + "/>"

    body = [f'<game name="{name}">{"".join(map(element, roms))}</game>\n' for name, roms in games]
    return f"<datafile><header><name>{title}</name></header>\n{''.join(body)}</datafile>\n"


def clrmamepro(games, title="List"):
    def block(fields):
        return "rom ( " + "".join(f'{key} "{value}" ' for key, value in fields.items()) + ") "

    body = [f'game ( name "{name}" {"".join(map(block, roms))})\n' for name, roms in games]
    return f'clrmamepro ( name "{title}" )\n{"".join(body)}'


both_dialects = pytest.mark.parametrize("dialect", [logiqx, clrmamepro])


def match(game, name, by="file", hash="sha1", dat="List"):
    return {"dat": dat, "game": game, "rom": name, "by": by, "hash": hash}


def identify(*arguments):
    run = retrodec("identify", "--json", *arguments)
    return {line["path"]: line["dat"] for line in map(json.loads, run.stdout.splitlines())}


def matches_in(run):
    return {path: line["dat"] for path, line in run.lines.items()}


def matches_of(data, text):
    return identify(write("dump", data), "--dat", write("a.dat", text))["dump"]


@both_dialects
def test_every_line_has_its_matches_even_from_the_cache(dialect):
    write("in/a.voc", SOUND), write("in/empty", b""), write("in/other", b"?")
    write("in/b.zip", zipped({"noise": NOISE}))
    os.symlink("nowhere", "in/broken")
    write("a.dat", dialect([("Game", [rom("a", SOUND), rom("n", NOISE), rom("e", b"")])]))
    expected = {f"in/{name}": [] for name in ("empty", "other", "b.zip", "broken")}
    expected |= {"in/a.voc": [match("Game", "a")], "in/b.zip/noise": [match("Game", "n")]}
    plain = decode("in", "--cache-dir", "cache", cache=True)
    assert not any("dat" in line for line in plain.lines.values())
    assert not Path("out/dat.json").exists()
    run = decode("in", "--cache-dir", "cache", "--dat", "a.dat", cache=True)
    assert run.lines["in/a.voc"]["cached"] and run.statuses() == plain.statuses()
    assert matches_in(run) == identify("in", "--dat", "a.dat") == expected
    assert retrodec("identify", "in/a.voc", "--dat", "a.dat").stdout == "a.voc: voc [Game]\n"


@both_dialects
def test_an_entry_matches_by_its_sha1_alone_or_else_by_crc_and_size(dialect):
    data = next(d for d in (b"%d" % n for n in range(999)) if crc(d).startswith("0"))
    roms = [
        {"name": "short crc", "crc": crc(data).lstrip("0").upper()},
        {"name": "wrong size", "crc": crc(data), "size": len(data) + 1},
        {"name": "wrong sha1", "sha1": sha1(data)[:-4] + "0000", "crc": crc(data)},
        {"name": "sha1 alone", "sha1": sha1(data).upper(), "crc": "1", "size": 77},
        {"name": "cut sha1", "sha1": sha1(data)[:39], "crc": crc(data), "size": len(data)},
        {"name": "no hash", "size": len(data)},
    ]
    assert matches_of(data, dialect([("G", roms)])) == [
        match("G", "short crc", hash="crc32"),
        match("G", "sha1 alone"),
        match("G", "cut sha1", hash="crc32"),
    ]


@pytest.mark.parametrize("more", [[], ["--only", "voc"], ["--no-sandbox"]])
def test_a_cartridge_matches_as_a_file_and_as_its_plain_image(more):
    write("in/a.nes", NES), write("in/b.zip", zipped({"b.nes": NES[:15] + b"!" + IMAGE}))
    write("a.dat", logiqx([("G", [rom("plain", IMAGE), rom("headed", NES)])]))
    by_image = match("G", "plain", "image")
    expected = {
        "in/a.nes": [by_image, match("G", "headed")],
        "in/b.zip": [],
        "in/b.zip/b.nes": [by_image],
    }
    assert identify("in", "--dat", "a.dat", *more) == expected
    for _ in ("cold", "warm"):
        run = decode("in", "--dat", "a.dat", "--cache-dir", "cache", *more, cache=True)
        assert matches_in(run) == expected


def test_the_image_that_is_matched_is_the_one_whose_hash_a_format_states():
    folders = [CORPUS / name for name in ("roms", "atari7800", "oracle", "yoshi")]
    run = decode(*folders, "--no-render")
    stated = {}
    for path, line in run.lines.items():
        if "info.json" in line["artifacts"] and "depth" not in line:
            facts = json.loads(Path("out", line["output"], "info.json").read_text())
            stated |= {path: facts["sha1"]} if "sha1" in facts else {}
    write("a.dat", logiqx([(path, [{"sha1": digits}]) for path, digits in stated.items()]))
    found = identify(*folders, "--dat", "a.dat")
    assert stated and all(path in [each["game"] for each in found[path]] for path in stated)


@both_dialects
def test_the_report_sorts_the_games_of_each_dat(dialect):
    here, lost = rom("a", SOUND), rom("b", NOISE)
    games = [
        ("twice", [lost]),
        ("whole", [here, {"name": "never dumped"}]),
        ("half", [here, lost]),
        ("gone", [lost]),
        ("twice", [here]),
        ("no hashes", [{"name": "c"}]),
    ]
    write("a.dat", dialect(games)), write("b.dat", dialect([("é\\", [here])], title=""))
    write("in/dat.json", SOUND)
    run = decode("in/.", "--dat", "b.dat", "--dat", "a.dat")
    assert [each["game"] for each in run.lines["dat.json~2"]["dat"]] == [
        "é\\",
        "whole",
        "half",
        "twice",
    ]
    report = [
        dict(name="b.dat", complete=["é\\"], incomplete=[], missing=[]),
        dict(name="List", complete=["twice", "whole"], incomplete=["half"], missing=["gone"]),
    ]
    assert json.loads(Path("out/dat.json").read_text()) == report
    decode("in", "--dat", "b.dat", "--dat", "a.dat", "--shard", "1/1")
    assert json.loads(Path("out/dat-1.json").read_text()) == report


CRC = crc(NOISE)
MACHINE = f'<machine name="&#233;"><rom name="a(1)" crc="{CRC}"/></machine>'
XML = f"<datafile><dir>{MACHINE}</dir></datafile>"


@pytest.mark.parametrize(
    "text",
    [
        ("\ufeff" + XML).encode(),
        XML.encode("utf-16"),
        ('<!DOCTYPE datafile SYSTEM "absent.dtd">' + XML).encode(),
        f"\ufeffresource (\r\n comment é rom ( name a(1) crc {CRC} baddump )\r\n)\x1a".encode(),
        f'game ( name é\nabout "two\nlines"\nrom ( name a(1) crc {CRC} ) )'.encode(),
        f'x ( y ( ) ) game ( odd rom ( crc {CRC} name a(1) ) about ") (" name é )'.encode("cp437"),
        f'game ( name é about "{"long " * 60000}" rom ( name a(1) crc {CRC} ) )'.encode(),
    ],
    ids=range(7),
)
def test_dats_are_read_as_people_keep_them(text):
    assert matches_of(NOISE, text) == [match("é", "a(1)", hash="crc32", dat="a.dat")]


@both_dialects
def test_a_dat_of_many_pieces_loses_no_entry(dialect):
    games = [(str(n), [rom("a", b"%d" % n)]) for n in range(10000)]
    decode(write("dump", "9999"), "--dat", write("a.dat", dialect(games)))
    [report] = json.loads(Path("out/dat.json").read_text())
    assert report["missing"] + report["complete"] == [name for name, _ in games]
    assert report["complete"] == ["9999"]


MALFORMED = {
    "line 3: mismatched tag": "<datafile>\n<game>\n</datafile>",
    "line 2: no element found": "<datafile>\n<game>",
    "line 2: it declares an entity": '<!DOCTYPE d [\n<!ENTITY a "aa">]><datafile>&a;</datafile>',
    "line 1: it declares an entity": '<!DOCTYPE d [<!ENTITY a SYSTEM "dump">]><d>&a;</d>',
    "line 1: this XML has no datafile": "<html>\n</html>",
    "line 1: elements are nested": "<datafile>" * 99,
    "no element begins within 4 MiB": "<datafile><!--" + "x" * (5 << 20),
    "line 2: a name is longer": logiqx([("x" * 2048, [rom("a", NOISE)])]),
    "line 1: a name is longer": f"game ( rom ( name {'x' * 9999} crc 1 ) )",
    "line 2: a quotation is not closed": 'game (\nname "a\nrom ( name "b" ) )',
    "line 1: a quotation is not closed": 'game ( about "a\nrom ( crc 1 ) b" )',
    "line 3: a quotation is not closed": 'game ( name "a\nb"\nabout "c )',
    "line 3: it ends inside the brackets": "game ( )\ngame (\nname a",
    "line 2: a bracket closes": "game ( )\n)",
    "line 2: a bracket opens": "game ( )\n( )",
    "line 2: it ends after a key": "game ( )\ngam",
    "line 1: it is neither": "",
    "line 1: it is not text": zipped({"a.dat": "game ( )"}),
}


@pytest.mark.parametrize("words", MALFORMED)
def test_a_malformed_dat_is_wrong_usage_that_names_its_line(words):
    run = decode(write("dump", SOUND), "--dat", write("a.dat", MALFORMED[words]))
    assert run.status == 2 and "a.dat" in run.stderr and words in run.stderr
    assert not Path("out").exists()


def test_a_dat_that_is_absent_or_too_large_is_refused():
    os.truncate(write("large.dat", ""), (512 << 20) + 1)
    for dat, words in (("absent.dat", "No such file"), ("large.dat", "larger than 512 MiB")):
        run = decode(write("dump", SOUND), "--dat", dat)
        assert run.status == 2 and words in run.stderr


def test_the_daemon_gives_the_same():
    write("a.voc", SOUND), write("a.dat", logiqx([("G", [rom("a", SOUND)])]))
    with subprocess.Popen(command("serve", "--socket", "s", "--no-cache")) as daemon:
        try:
            wait_until(lambda: retrodec("identify", "a.voc", "--socket", "s").status == 0)
            arguments = ("a.voc", "--socket", "s", "--dat", "a.dat")
            expected = {"a.voc": [match("G", "a")]}
            assert matches_in(decode(*arguments)) == identify(*arguments) == expected
            assert json.loads(Path("out/dat.json").read_text())[0]["complete"] == ["G"]
            write("a.dat", "game (")
            run = decode(*arguments)
            assert run.status == 2 and "line 1" in run.stderr
        finally:
            daemon.terminate()
