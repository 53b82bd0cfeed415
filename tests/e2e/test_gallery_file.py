"""index.html as a file: what --gallery and `retrodec gallery` put into it, and what they refuse."""

import fcntl
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support import (
    CORPUS, PATIENCE, command, decode, files_up_to, release_only, retrodec, voc, write,
)


def carried():
    """The lines in the page, by path."""
    blocks = re.findall(r'data-game="(\d+)">([^<]*)</script>', Path("out/index.html").read_text())
    game_of = {str(game["number"]): path for path, game in games().items()}
    return {(game_of[number] if line["path"].startswith("/") else "") + line["path"]: line
            for number, block in blocks for line in map(json.loads, block.split("\n")[:-1])}


def games():
    page = Path("out/index.html").read_text()
    return json.loads(re.search(r'id="summary">([^<]*)</script>', page)[1])["games"]


def write_manifest(*lines):
    write("out/manifest.jsonl", "".join(json.dumps(line) + "\n" for line in lines))


def line_with(artifacts, output="a"):
    return {"path": "a", "size": 1, "status": "ok", "output": output, "artifacts": artifacts}


def test_the_page_carries_every_line():
    for number in range(100):
        write(f"in/{'<' * 200}{number}", "")
    assert set(decode("in", "--gallery").lines) == set(carried())


def test_there_is_no_page_unless_it_is_asked_for():
    decode(write("a.voc", voc()))
    assert not Path("out/index.html").exists()


def test_a_link_in_the_page_s_place_is_not_followed():
    write("precious", "kept")
    Path("out").mkdir()
    Path("out/index.html").symlink_to("../precious")
    assert decode(write("a.voc", voc()), "--gallery").status == 0
    assert Path("precious").read_text() == "kept"


def test_a_page_that_cannot_be_made_fails_the_run():
    Path("out/index.html").mkdir(parents=True)
    run = decode(write("a.voc", voc()), "--gallery")
    assert run.status == 2 and "cannot write index.html" in run.stderr


@release_only
def test_a_page_that_does_not_fit_leaves_the_old_one_and_is_not_named():
    old = write("out/index.html", "old")
    for number in range(3200):
        write(f"in/{'<' * 240}{number}", "")
    run = decode("in", "--gallery", preexec_fn=files_up_to(4 << 20))
    assert run.status == 2 and "index.html in the output folder: File too large" in run.stderr
    assert len(run.lines) == 3200 and "out/index.html" not in run.stderr
    assert old.read_text() == "old"
    assert sorted(os.listdir("out")) == ["index.html", "manifest.jsonl"]


def test_the_command_joins_shards_and_a_run_shows_only_its_own():
    names = {str(write(f"in/{number}.voc", voc())) for number in range(12)}
    for shard in ("1/2", "2/2"):
        decode("in", "--shard", shard)
    run = retrodec("gallery", "out")
    assert (run.status, run.stdout) == (0, "out/index.html\n") and set(carried()) == names
    decode(write("a.voc", voc()), "--gallery")
    assert set(carried()) == {"a.voc"}


def test_lines_that_name_no_game_get_one():
    for game in ("One", "Two"):
        write(f"shelf/{game}/a.voc", voc())
    write_manifest(*({key: value for key, value in line.items() if key != "game"}
                     for line in decode("shelf").lines.values()))
    assert retrodec("gallery", "out").status == 0
    assert set(games()) == {"shelf/One", "shelf/Two"}


def test_an_update_gives_them_one_too():
    (line,) = decode(write("old/a.voc", voc()).parent).lines.values()
    write_manifest({key: line[key] for key in line if key != "game"})
    assert decode(write("new/b.voc", voc()).parent, "--update", "--gallery").status == 0
    assert set(games()) == {"old", "new"}


@pytest.mark.parametrize("arguments, cause", [
    ([], "name one output folder"), (["absent"], "cannot open absent"), (["."], "no manifest"),
])
def test_the_command_says_what_it_lacks(arguments, cause):
    run = retrodec("gallery", *arguments)
    assert run.status == 2 and cause in run.stderr and os.listdir() == []


def test_the_command_waits_for_a_run():
    decode(write("a.voc", voc()))
    with open("out/.retrodec-lock", "w") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX)
        waiter = subprocess.Popen(command("gallery", "out"), stderr=subprocess.PIPE, text=True)
        assert "waiting" in waiter.stderr.readline() and not Path("out/index.html").exists()
    waiter.communicate(timeout=PATIENCE)
    assert waiter.returncode == 0 and set(carried()) == {"a.voc"}


@pytest.mark.parametrize("output, artifact", [
    ("..", "a.txt"), ("/tmp", "a.txt"), ("", "a.txt"), ("a", "../../a.txt"), ("a", 1),
])
def test_a_path_out_of_the_folder_is_refused(output, artifact):
    write_manifest(line_with([artifact], output))
    run = retrodec("gallery", "out")
    assert run.status == 2 and "outside the output folder" in run.stderr
    assert os.listdir("out") == ["manifest.jsonl"]


def test_only_regular_files_within_the_folder_are_read():
    write("outside/secret.txt", "private")
    write("out/a/plain.txt", "public")
    write("out/a/short.wav", "RIFF")
    Path("out/a/link.txt").symlink_to("../../outside/secret.txt")
    Path("out/a/folder").symlink_to("../../outside")
    os.mkfifo("out/a/pipe.txt")
    write_manifest(line_with(
        ["plain.txt", "short.wav", "link.txt", "folder/secret.txt", "pipe.txt", "absent.ogg"]))
    assert retrodec("gallery", "out").status == 0
    assert carried()["a"]["texts"] == {"plain.txt": "public"} and "lengths" not in carried()["a"]


def test_a_map_or_song_counts_once_and_a_palette_is_no_picture():
    roles = {"level.png": "m", "level.tmj": "d", "bare.tmj": "m", "levels/tiles01.png": "p",
             "palette.png": "l", "song.ogg": "o", "song.mid": "d", "other.mid": "u",
             "frames/0.png": "f", "frames.png": "d"}
    write_manifest({**line_with(list(roles)), "animations": {"frames": 50}})
    assert retrodec("gallery", "out").status == 0
    assert carried()["a"]["roles"] == "".join(roles.values())


def test_a_module_of_the_first_release_is_a_song():
    write("out/a/info.json", json.dumps({"variant": "masi", "orders": [0]}))
    write_manifest(line_with(["info.json"]))
    assert retrodec("gallery", "out").status == 0 and carried()["a"]["roles"] == "u"


def test_a_rendered_song_has_its_own_length():
    line = decode(shutil.copy(CORPUS / "music/HILLS.MOD", "."), "--gallery", "--opt", "music=1")
    if "song.ogg" not in line.lines["HILLS.MOD"]["artifacts"]:
        pytest.skip("built without the players")
    assert carried()["HILLS.MOD"]["lengths"] == {"song.ogg": 1000}
