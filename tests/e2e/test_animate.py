"""--animate, read back by Pillow."""

import subprocess
from pathlib import Path

import pytest
from support import CORPUS, PATIENCE, command, decode, files_in, write

Image = pytest.importorskip("PIL.Image")

SCENE = CORPUS / "jazz/SUNSET.0SC"


def check_animations(run):
    """Gives the mode of each."""
    modes = []
    for line in run.lines.values():
        for folder, delay in line.get("animations", {}).items():
            frames = [name for name in line["artifacts"] if name.startswith(f"{folder}/")]
            delays = line.get("delays", {}).get(folder, [delay] * len(frames))
            assert f"{folder}.png" in line["artifacts"]
            Image.open(Path("out", line["output"], f"{folder}.png")).verify()
            film = Image.open(Path("out", line["output"], f"{folder}.png"))
            modes.append(film.mode)
            assert film.n_frames == len(frames)
            for number, name in enumerate(frames):
                film.seek(number)
                frame = Image.open(Path("out", line["output"], name))
                assert film.convert("RGBA").tobytes() == frame.convert("RGBA").tobytes()
                assert film.info["duration"] == pytest.approx(delays[number])
    return modes


def gif(path, shades, delays):
    """Noise, so that a frame needs several chunks. Each has a palette of its shade."""
    frames = [Image.effect_noise((400, 300), 90).convert("P") for _ in shades]
    for frame, shade in zip(frames, shades):
        frame.putpalette([part for level in range(256) for part in (level, shade, 0)])
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=delays, optimize=False)
    return Path(path)


def test_a_cutscene_keeps_its_indices_and_all_else_is_as_it_was():
    plain, run = decode(SCENE, out="plain"), decode(SCENE, "--animate")
    assert run.status == 0 and "P" in check_animations(run)
    added = {f"{SCENE.name}/{folder}.png" for folder in plain.lines[SCENE.name]["animations"]}
    assert {name: data for name, data in files_in("out").items() if name not in added} == (
        files_in("plain"))


def test_each_frame_has_its_own_delay_and_palette():
    run = decode(gif("a.gif", [0, 128, 255], [20, 70000, 130]), "--animate")
    assert run.status == 0 and check_animations(run) == ["RGBA"]


def test_a_cut_film_has_the_frames_before_the_damage():
    write("a.gif", gif("a.gif", [0, 0, 0], [50, 50, 50]).read_bytes()[:-5000])
    run = decode("a.gif", "--animate")
    assert run.lines["a.gif"]["error"]["kind"] == "truncated" and check_animations(run)


def test_an_animation_counts_against_the_limit_of_output():
    decode(gif("a.gif", [0, 9], [50, 50]), out="plain")
    frames = files_in("plain")
    run = decode("a.gif", "--animate", "--limit", f"output={sum(map(len, frames.values())) + 999}")
    assert run.lines["a.gif"]["error"]["kind"] == "limit" and files_in("out") == frames


def test_every_way_of_running_gives_the_same_bytes():
    flags = [SCENE, gif("a.gif", [0, 9], [50, 50]), "--animate"]
    assert len(check_animations(decode(*flags))) > 1
    for out in ("first", "again"):
        run = decode(*flags, "--cache-dir", "cache", out=out, cache=True)
    assert all(line["cached"] for line in run.lines.values())
    serve = command("serve", "--socket", "socket", "--no-cache")
    with subprocess.Popen(serve, stderr=subprocess.PIPE) as daemon:
        daemon.stderr.readline()
        decode(*flags, "--update", "--socket", "socket", out="served")
        daemon.terminate()
        daemon.wait(PATIENCE)
    assert files_in("out") == files_in("first") == files_in("again") == files_in("served")
