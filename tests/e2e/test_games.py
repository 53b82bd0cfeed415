"""Which game a file belongs to, and where its companions may lie."""

import os
import shutil
from pathlib import Path

import pytest
import support
from crates import (
    AS_STORED, BESIDE, PATTERN, USERS_PATH, ask, box, crate, decode, found_by, lay_out
)
from support import write, zipped


def games(run):
    return {path: line["game"] for path, line in run.lines.items()}


@pytest.mark.parametrize(
    "files",
    [
        {"g/GAME.EXE": "code", "g/a/1": "", "g/b/1": ""},
        {"g/1": "data", "g/2": "data", "g/a/1": "", "g/x.zip": zipped({"1": ""}), "g/3": "data"},
    ],
    ids=["program", "data"],
)
def test_a_folder_with_a_program_or_mostly_data_is_one_game(files):
    lay_out(files)
    assert set(games(decode("g")).values()) == {"g"}
    assert set(games(decode("g/.")).values()) == {"."}


def test_any_other_is_a_shelf():
    lay_out({
        "s/a/sub/1": "", "s/wrong.name": zipped({"d/1": ""}), "s/SETUP.EXE": box({"1": ""}),
        "s/rom": "cart 1", "s/loose": crate({"1": "data"}),
    })
    expected = {
        "s/a/sub/1": "s/a", "s/wrong.name": "s/wrong.name", "s/wrong.name/d/1": "s/wrong.name",
        "s/SETUP.EXE": "s/SETUP.EXE", "s/SETUP.EXE/1": "s/SETUP.EXE", "s/rom": "s/rom",
        "s/loose": "s", "s/loose/files/1": "s",
    }
    assert games(decode("s")) == expected
    assert games(decode("s/.")) == {path[2:]: game[2:] or "." for path, game in expected.items()}


def test_games_at_counts_folders_and_archives():
    lay_out({"s/x/a/sub/1": "", "s/x/1": "", "s/cd": zipped({"b/sub/1": "", "1": ""})})
    assert games(decode("s", "--games-at", "2")) == {
        "s/x/a/sub/1": "s/x/a", "s/x/1": "s/x", "s/cd": "s", "s/cd/1": "s/cd",
        "s/cd/b/sub/1": "s/cd/b",
    }
    assert set(games(decode("s", "--games-at", "0")).values()) == {"s"}


PLACES = [
    "g/a/b/pal", "g/a/b/crate", "g/a/b/deep/PAL", "g/a/b/deep/zip", "g/a/pal", "g/a/box",
    "g/a/c/pal", "g/pal", "g/far/away/pal",
]


def test_the_nearest_comes_first():
    wrap = {"crate": crate, "box": box, "zip": zipped}
    lay_out({"g/GAME.EXE": "code", "g/a/b/asker": ask("Pal")})
    for path in PLACES:
        write(path, wrap[Path(path).name]({"in/pal": path}) if Path(path).name in wrap else path)
    for path in PLACES:
        assert found_by(decode("g", cache=True), "g/a/b/asker") == f"Pal={path}"
        os.remove(path)
    assert found_by(decode("g", cache=True), "g/a/b/asker") is None


def test_a_member_finds_one_in_another_container_and_says_where():
    lay_out({"A": crate({"asker": ask("PAL")}), "B": crate({"other": "0", "PAL": "1"})})
    write("game.zip", zipped({"d/A": Path("A").read_bytes(), "B": Path("B").read_bytes()}))
    for given, asker, place in [("A", "A", "B"), ("game.zip", "game.zip/d/A", "game.zip/B")]:
        run = decode(given)
        assert found_by(run, f"{asker}/files/asker") == "PAL=1"
        assert run.lines[f"{asker}/files/asker"]["companions"] == [f"{place}/files/PAL"]


def test_nothing_is_found_outside_the_game():
    asker = ask("pal")
    lay_out({
        "pal": "above", "s/a/asker": asker, "s/b/pal": "other game", "s/c/pal": "other game",
        "s/asker": asker, "s/z1": zipped({"asker": asker}), "s/z2": zipped({"pal": "other game"}),
        "cd": zipped({"a/asker": asker, "b/pal": "other", "a/sub/own": "1", "a/2": ask("own")}),
    })
    run = decode("s")
    assert [found_by(run, path) for path in ("s/a/asker", "s/asker", "s/z1/asker")] == [None] * 3
    assert found_by(decode("s/asker"), "asker") is None
    run = decode("cd", "--games-at", "1")
    assert (found_by(run, "cd/a/asker"), found_by(run, "cd/a/2")) == (None, "own=1")
    for name in ("../pal", "b/pal", ".."):
        write("s/asker", ask(name))
        assert found_by(decode("s", "--games-at", "0"), "s/asker") is None


def test_the_output_is_no_part_of_the_game(monkeypatch):
    lay_out({"g/GAME.EXE": "code", "g/asker": ask("name.txt"), "g/rom": "cart 1"})
    monkeypatch.chdir("g")
    for _ in ("first", "second"):
        assert found_by(decode("."), "asker") is None


@pytest.mark.parametrize(
    "asker, found",
    [
        (ask("*.PAL", PATTERN), "a.pal=wrapped"),
        (ask("*.PAL", PATTERN | AS_STORED), "a.pal=wrap wrapped"),
        (ask("?.PAL", PATTERN, skip=1), "B.PAL=2"),
        (ask("*.PAL", PATTERN, skip=2), "0.pal=3"),
        (ask("*.PAL", PATTERN | BESIDE, skip=2), None),
        (ask("*.PAL", PATTERN, skip=3), None),
        (ask("*.PAL"), None),
    ],
)
def test_searches(asker, found):
    lay_out({"g/a.pal": "wrap wrapped", "g/B.PAL": "2", "g/sub/0.pal": "3", "g/asker": asker})
    for _ in ("cold", "warm"):
        assert found_by(decode("g", cache=True), "g/asker") == found


def test_a_damaged_packed_companion_is_damage():
    packed = min(support.CORPUS.glob("dos/*.RNC")).read_bytes()
    lay_out({"asker": ask("PAL"), "PAL": packed[:-9]})
    line = decode("asker").lines["asker"]
    assert line["status"] == "failed" and "its companion PAL is damaged" in line["error"]["message"]


def test_the_cache_notices_a_renamed_match():
    lay_out({"asker": ask("*.PAL", PATTERN), "A.PAL": "1"})
    assert found_by(decode("asker", cache=True), "asker") == "A.PAL=1"
    assert decode("asker", cache=True).lines["asker"]["cached"]
    os.rename("A.PAL", "B.PAL")
    assert found_by(decode("asker", cache=True), "asker") == "B.PAL=1"


def test_only_a_path_that_the_user_gave_may_lead_anywhere():
    lay_out({"g/asker": ask("x/pal", USERS_PATH), "x/pal": "1", "g/near": "2"})
    assert found_by(decode("g/asker"), "asker") is None
    assert found_by(decode("g/asker", "--opt", "from=x/pal", cache=True), "asker") == "pal=1"
    write("x/pal", "3")
    assert found_by(decode("g/asker", "--opt", "from=x/pal", cache=True), "asker") == "pal=3"
    assert found_by(decode("g/asker", "--opt", "from=NEAR"), "asker") == "NEAR=2"


def test_a_warm_run_needs_no_archive_reader_for_unknown_files(monkeypatch):
    shutil.copytree(support.BUILD / "lib/retrodec", "copy/lib/retrodec")
    shutil.copytree(support.BUILD / "bin", "copy/bin")
    monkeypatch.setattr(support, "RETRODEC", Path("copy/bin/retrodec").absolute())
    lay_out({"g/1": "junk", "g/sub/2": "more junk", "g/asker": ask("absent")})
    decode("g", cache=True)
    Path("copy/lib/retrodec/retrodec-unpack").chmod(0o444)
    run = decode("g", cache=True)
    assert run.status == 0 and all(line["cached"] for line in run.lines.values())


def test_an_archive_that_was_unpacked_again_is_not_cached():
    write("z", zipped({"a": "cart 1"}))
    decode("z", cache=True)
    assert {path: line["cached"] for path, line in decode("z", cache=True).lines.items()} == {
        "z": False, "z/a": True
    }


def test_a_bullfrog_palette_from_another_folder_is_noted_as_a_stand_in():
    shutil.copytree(support.CORPUS / "packs/bullfrog", "g/sprites")
    table = min(Path("g/sprites").glob("*.TAB"))
    assert "missing" not in decode("g").lines[str(table)]
    for palette in Path("g/sprites").glob("*PAL*"):
        palette.rename("g/MPALETTE.DAT")
    line = decode("g", "--games-at", "0").lines[str(table)]
    assert "g/MPALETTE.DAT" in line["companions"]
    assert [lack["name"] for lack in line["missing"]] == [f"{table.stem}.PAL"]
