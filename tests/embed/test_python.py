"""The Python package, installed by pip from an sdist that is then deleted."""

import importlib
import io
import json
import multiprocessing
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
import wave
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy
import pytest
from outside import PICTURE, run
from PIL import Image
from support import BUILD, CORPUS, PATIENCE, PROJECT, RETRODEC, ROGUE, read_manifest

LEVEL = CORPUS / "jazz/LEVEL1.000"
TILES = CORPUS / "jazz/BLOCKS.000"
TUNE = CORPUS / "voc/TUNE.VOC"
VOLUMES = CORPUS / "archives/deice"
NO_DEADLINE = {"time": 100000}


def pip_install(python, *words, **options):
    words = [python, "-m", "pip", "install", "--no-index", "--no-cache-dir", *words]
    environment = {"PATH": os.environ["PATH"], **options.pop("env", {})}
    return subprocess.run(words, capture_output=True, text=True, env=environment, **options)


@pytest.fixture(scope="module")
def sdist(scratch):
    order = f"import backend; print(backend.build_sdist({str(scratch)!r}))"
    return scratch / run(sys.executable, "-c", order, cwd=PROJECT / "embed/python").strip()


def unpack(sdist, folder):
    shutil.unpack_archive(sdist, folder)
    return folder / sdist.name.removesuffix(".tar.gz")


@pytest.fixture(scope="module")
def python(sdist, scratch):
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", scratch / "venv")
    python = scratch / "venv/bin/python"
    checkout = unpack(sdist, scratch)
    before = set(checkout.rglob("*"))
    done = pip_install(python, ".", "--config-settings", f"build-dir={BUILD}", cwd=checkout)
    assert done.returncode == 0, done.stderr
    assert set(checkout.rglob("*")) == before
    shutil.rmtree(checkout)
    return python


@pytest.fixture(scope="module")
def retrodec(python):
    sys.path.insert(0, str(next(python.parents[1].glob("lib/*/site-packages"))))
    return importlib.import_module("retrodec")


@pytest.fixture
def rogue(retrodec):
    with retrodec.Decoder(plugins=ROGUE[1]) as decoder:
        yield decoder


@pytest.fixture(scope="module")
def games(scratch):
    """The corpus, a zip of some of it, and some damage."""
    games = shutil.copytree(CORPUS, scratch / "games")
    (games / "CUT.PCX").write_bytes(cut_picture())
    with zipfile.ZipFile(games / "mixed.zip", "w") as archive:
        for path in (LEVEL, TILES, TUNE, games / "CUT.PCX", CORPUS / "dos/METHOD1.RNC"):
            archive.write(path, f"GAME/{path.name}")
    (games / "cut.zip").write_bytes((games / "mixed.zip").read_bytes()[:-1000])
    return games


def as_array(data):
    return numpy.frombuffer(data, "u1")


def cut_picture():
    return PICTURE.read_bytes()[:1500]


def descendants(process="self"):
    found = []
    for listing in Path(f"/proc/{process}/task").glob("*/children"):
        try:
            children = listing.read_text().split()
        except (FileNotFoundError, ProcessLookupError):
            continue
        found += [each for child in children for each in (child, *descendants(child))]
    return found


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def wait_for_spinner():
    """A worker has used far more processor time than any of them needs to start."""
    def ticks(process):
        return int(Path(f"/proc/{process}/stat").read_text().rsplit(")")[-1].split()[11])

    wait_for(lambda: any(ticks(each) >= 10 for each in descendants()))


@pytest.fixture(autouse=True)
def nothing_is_left(retrodec):
    descriptors = os.listdir("/proc/self/fd")
    yield
    assert descendants() == []
    assert os.listdir("/proc/self/fd") == descriptors


# ---- The install


def test_the_example_of_the_manual(python, games, tmp_path):
    example = re.search(r"```python\n(.*?)```", (PROJECT / "docs/python.md").read_text(), re.S)[1]
    assert example == (PROJECT / "embed/examples/previews.py").read_text()  # which is linted
    assert len(example.splitlines()) == 10
    said = run(python, "-c", example, games / "mixed.zip", cwd=tmp_path, env={})
    assert "'mixed.zip/GAME/LEVEL1.000' jazz-level ok\n" in said
    assert "CUT.PCX: the file ends at least 1 byte early (truncated, at offset 1500)\n" in said
    assert re.search(r"TUNE.VOC' voc ok\n +\d+\.\d\d s of sound", said)
    assert (160, 100) in {Image.open(path).size for path in tmp_path.glob("preview-*.png")}


def test_the_version_is_the_projects(retrodec, python):
    order = "import importlib.metadata as m; print(m.version('retrodec'), m.requires('retrodec'))"
    assert run(python, "-c", order) == f"{retrodec.__version__} None\n"
    assert retrodec.__version__ in run(RETRODEC, "--version").split()
    assert Path(retrodec.__file__).with_name("py.typed").exists()


def test_the_bundle_of_plugins_is_used(retrodec):
    with retrodec.Decoder():
        assert "/decoders.so" in Path(f"/proc/{descendants()[0]}/maps").read_text()


def test_missing_packages_are_named(sdist, python, tmp_path):
    hidden = {"PKG_CONFIG_LIBDIR": str(tmp_path)}
    done = pip_install(python, "--no-build-isolation", unpack(sdist, tmp_path), env=hidden)
    assert done.returncode != 0
    assert re.search(r"sudo apt-get install .* libjansson-dev", done.stderr)


# ---- Results


@pytest.mark.parametrize(
    "flags, options",
    [
        ([], {}),
        (["--extract", "--animate", "--carve", "--guess", "--no-render", "--games-at", "1"],
         dict(extract=True, animate=True, carve=True, guess=True, no_render=True, games_at=1)),
        (["--kind", "sound,text", "--exclude", "dos", "--exclude", "*.mid", "--depth", "1"],
         dict(kind=["sound", "text"], exclude=["dos", "*.mid"], depth=1)),
    ],
)
def test_a_walk_gives_what_the_command_writes(retrodec, games, tmp_path, flags, options):
    subprocess.run([RETRODEC, "decode", games, "-o", tmp_path, "--no-cache", "--quiet", *flags])
    lines = read_manifest(tmp_path / "manifest.jsonl")
    assert {"ok", "partial", "unknown"} <= {line["status"] for line in lines.values()}
    for result in retrodec.walk(games, **options):
        line = lines.pop(result.path)
        assert result.manifest == line
        assert (result.status, bool(result.error)) == (line["status"], "error" in line)
        assert [each.name for each in result.artifacts] == line["artifacts"]
        for each in result.artifacts:
            assert each.data == (tmp_path / line["output"] / each.name).read_bytes()
    assert lines == {}


def test_pictures_and_sounds_are_what_pillow_and_wave_read(retrodec, games):
    seen = set()
    for result in retrodec.walk(games, animate=True):
        for picture in result.pictures:
            theirs, ours = Image.open(picture.open()), picture.to_image()
            assert (picture.mode, picture.size) == (theirs.mode, theirs.size)
            assert numpy.array_equal(numpy.asarray(picture), numpy.asarray(theirs))
            assert ours.tobytes() == theirs.tobytes()
            assert ours.info.get("transparency") == theirs.info.get("transparency")
            colors = theirs.convert("RGBA").tobytes()
            assert ours.convert("RGBA").tobytes() == colors
            if picture.palette:
                assert numpy.array(picture.palette, "u1")[picture].tobytes() == colors
            seen.add(picture.mode)
        for sound in result.sounds:
            theirs = wave.open(sound.open())
            assert theirs.getparams()[:4] == (
                sound.channels, sound.bits // 8, sound.rate, sound.frames)
            array = numpy.asarray(sound)
            assert array.tobytes() == theirs.readframes(sound.frames)
            assert array.shape == (sound.frames, sound.channels)
            assert array.ravel().tolist() == list(sound.samples)
            seen |= {array.dtype.name, sound.channels}
    assert seen >= {"P", "RGB", "uint8", "int16", 1, 2}


def test_a_sprite_stays_transparent_as_a_gif(retrodec):
    sprite = retrodec.decode(CORPUS / "jazz/MAINCHAR.000").pictures[0].to_image()
    saved = io.BytesIO()
    sprite.save(saved, "GIF")
    before, after = (each.convert("RGBA").getchannel("A") for each in (sprite, Image.open(saved)))
    assert before.getextrema() == (0, 255)
    assert after.tobytes() == before.tobytes()


def test_facts_and_maps_are_objects(retrodec):
    picture = retrodec.decode(PICTURE)
    assert picture.facts == {"info.json": json.loads(picture.artifact("info.json").data)}
    maps = [each for each in retrodec.decode(LEVEL).artifacts if each.kind == "map"]
    assert maps[0].value["type"] == "map"


def test_an_artifact_that_belies_its_shape_is_refused(retrodec):
    picture, sound = retrodec.decode(PICTURE).pictures[0], retrodec.decode(TUNE).sounds[0]
    for lie in (replace(picture, height=101), replace(picture, height=99),
                replace(picture, data=b""), replace(sound, data=sound.data[:50])):
        with pytest.raises(retrodec.Error, match="not what it said"):
            numpy.asarray(lie)


# ---- Inputs


@pytest.mark.parametrize("wrap", [bytes, bytearray, memoryview, as_array])
def test_bytes_with_a_name_and_companions(retrodec, wrap):
    level, tiles = wrap(LEVEL.read_bytes()), wrap(TILES.read_bytes())
    assert retrodec.identify(level, name=LEVEL.name) == "jazz-level"
    alone = retrodec.decode(level, name=LEVEL.name)
    assert alone.manifest["missing"][0]["name"] == TILES.name
    whole = retrodec.decode(level, name=LEVEL.name, companions={"blocks.000": tiles, "EMPTY": b""})
    assert whole.artifacts == retrodec.decode(str(LEVEL)).artifacts != alone.artifacts
    assert (whole.manifest["companions"], whole.on_disk) == (["blocks.000"], None)


@pytest.mark.parametrize("name", ["GAME.DAT", "GAME.1", "GAME.2"])
@pytest.mark.parametrize("is_given_twice", [False, True])
def test_a_volume_in_memory_finds_itself_in_its_set(retrodec, name, is_given_twice):
    def outcome(results):
        return {each.path: (each.status, each.format, each.artifacts) for each in results}

    volumes = {path.name: path.read_bytes() for path in VOLUMES.iterdir()}
    data = volumes[name] if is_given_twice else volumes.pop(name)
    found = outcome(retrodec.walk(data, name=name, companions=volumes))
    assert found == outcome(retrodec.walk(VOLUMES / name))
    assert found[name] == ("ok", "archive", ())


def test_companions_of_other_folders_are_not_taken_for_neighbours(retrodec):
    companions = {f"{game}/{TILES.name}": TILES.read_bytes() for game in ("DEMO", "JAZZ")}
    with pytest.raises(retrodec.UsageError, match="DEMO/BLOCKS.000.* without folders"):
        retrodec.decode(LEVEL.read_bytes(), name=f"JAZZ/{LEVEL.name}", companions=companions)


def test_options_take_numpys_numbers_and_flags_any_truth(retrodec, games):
    archive = games / "mixed.zip"
    options = dict(depth=numpy.int64(0), limit={"time": numpy.float32(60)}, carve=0)
    [result] = retrodec.walk(archive, extract=numpy.True_, **options)
    assert result.artifact("files/GAME/TUNE.VOC").data == TUNE.read_bytes()
    with pytest.raises(TypeError, match="depth takes a value, not False"):
        retrodec.walk(archive, depth=False)


def test_a_large_archive_in_memory(retrodec, tmp_path):
    with zipfile.ZipFile(tmp_path / "big.zip", "w") as archive:
        archive.writestr("ZEROS", bytes(5 << 20))
        archive.write(TUNE, TUNE.name)
    data = (tmp_path / "big.zip").read_bytes()
    found = {each.path: each.format for each in retrodec.walk(data, name="big.zip")}
    assert found == {"big.zip": "archive", "big.zip/ZEROS": None, "big.zip/TUNE.VOC": "voc"}


def test_odd_names_lead_back_to_their_files(retrodec, games, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    odd = os.fsdecode(b"CAF\x90.ZIP")
    shutil.copy(games / "mixed.zip", odd)
    shutil.copy(TUNE, "-")
    assert retrodec.identify("-") == "voc"
    assert retrodec.identify(next(each for each in os.scandir(b".") if each.name != b"-"))
    assert retrodec.decode(TUNE.read_bytes(), name=odd).path == "CAFÉ.ZIP"
    found = {each.path: each.on_disk for each in retrodec.walk(tmp_path)}
    assert found[f"{tmp_path.name}/CAFÉ.ZIP/GAME/METHOD1.RNC/000.bin"] == tmp_path / odd


def test_a_change_of_folder_does_not_lead_a_walk_astray(retrodec, monkeypatch):
    monkeypatch.chdir(CORPUS)
    for result in retrodec.walk("voc", jobs=1):
        monkeypatch.chdir("/")
        assert result.status == "ok"


def test_the_cache_is_kept_on_request(retrodec, tmp_path):
    first, second = (list(retrodec.walk(TUNE, cache_dir=tmp_path))[0] for _ in range(2))
    assert (first.manifest["cached"], second.manifest["cached"]) == (False, True)
    assert first.artifacts == second.artifacts
    with pytest.warns(UserWarning, match="no cache"):
        list(retrodec.walk(TUNE, cache_dir=TUNE / "cache"))


# ---- Errors


def test_damage_is_raised_with_what_was_sound(retrodec):
    with pytest.raises(retrodec.DecodeError, match=r"^A\\x1b.PCX: the file ends") as raised:
        retrodec.decode(cut_picture(), name="A\x1b.PCX")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.path, error.kind, error.offset) == ("A\x1b.PCX", "truncated", 1500)
    assert error.result.status == "partial" and error.result.pictures
    assert retrodec.decode(cut_picture(), name="A\x1b.PCX", allow_partial=True) == error.result
    assert next(retrodec.walk(cut_picture(), identify_only=True)).status != "ok"


def test_an_absent_file_and_an_unknown_one(retrodec, tmp_path):
    for call in (retrodec.decode, retrodec.identify):
        with pytest.raises(retrodec.DecodeError, match="absent: .*No such file.*io"):
            call(tmp_path / "absent")
    assert retrodec.identify(b"") is None
    with pytest.raises(retrodec.UnknownFormatError, match="NOISE"):
        retrodec.decode(b"\1\2\3", name="NOISE")


def test_the_sandbox_is_on_and_a_bad_file_ends_no_walk(retrodec, rogue, tmp_path):
    with pytest.raises(retrodec.DecodeError) as raised:
        rogue.decode(b"ROGUE socket", allow_partial=True)
    assert raised.value.kind == "crash"
    (tmp_path / "A").write_bytes(b"ROGUE crash")
    results = rogue.walk(tmp_path / "A", tmp_path / "absent", TUNE)
    found = {each.path: each.error and each.error.kind for each in results}
    assert found == {"A": "crash", "absent": "io", "TUNE.VOC": None}


def test_wrong_usage_is_raised_by_the_call(retrodec, games):
    for options in (dict(format="none"), dict(opt={"none": 1}), dict(limit={"time": "soon"}),
                    dict(jobs=0), dict(kind="colour"), dict(exclude="a\0b"), dict(name="A"),
                    dict(companions={})):
        with pytest.raises(retrodec.UsageError):
            retrodec.walk(TUNE, **options)
    for sources in ([], [""], [f"{TUNE}\0"], [TUNE, b"bytes"]):
        with pytest.raises(retrodec.UsageError):
            retrodec.walk(*sources)
    for many in (games, games / "mixed.zip"):
        with pytest.raises(retrodec.UsageError, match=r"use walk\(\)"):
            retrodec.decode(many)
    for wrong in (None, 7, [TUNE]):
        with pytest.raises(TypeError, match="a path or bytes"):
            retrodec.decode(wrong)
    with pytest.raises(retrodec.RunError, match="refused"):
        retrodec.Decoder(plugins=[TUNE])


def test_no_message_brings_control_characters_to_a_terminal(retrodec):
    with pytest.raises(retrodec.UsageError, match=r"A\\x1b.DAT"):
        list(retrodec.walk(TUNE, dat="A\x1b.DAT"))
    with pytest.warns(UserWarning, match=r"A\\x1b"):
        list(retrodec.walk(TUNE, cache_dir="/dev/null/A\x1b"))


def test_a_run_that_cannot_go_on_does_not_just_end(retrodec, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ZEROS", bytes(5 << 20))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "absent"))
    with pytest.raises(retrodec.RunError):
        list(retrodec.walk(tmp_path / "big.zip"))


# ---- Stopping, threads and processes


def test_ctrl_c_stops_a_decoder_that_spins(retrodec, rogue):
    def interrupt():
        wait_for_spinner()
        os.kill(os.getpid(), signal.SIGINT)

    idle = descendants()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    walk = rogue.walk(b"ROGUE spin", limit=NO_DEADLINE)
    for call in (lambda: next(walk), lambda: rogue.decode(b"ROGUE spin", limit=NO_DEADLINE)):
        with ThreadPoolExecutor() as other, pytest.raises(KeyboardInterrupt):
            other.submit(interrupt)
            call()
        assert descendants() == idle
    signal.signal(signal.SIGINT, before)
    with pytest.raises(retrodec.UsageError, match="closed"):
        next(walk)
    assert rogue.identify(TUNE) == "voc"


def test_leaving_the_loop_ends_the_workers(retrodec, games):
    for _ in retrodec.walk(games):
        assert descendants()
        break
    assert descendants() == []


def test_a_walk_waits_for_its_reader(retrodec, tmp_path):
    """Files that it had read ahead would not be found gone."""
    for number in range(20):
        (tmp_path / f"{number:02}").write_bytes(TUNE.read_bytes().ljust(100000, b"\0"))
    walk = retrodec.walk(tmp_path, jobs=1)
    next(walk)
    list(retrodec.walk(tmp_path, tmp_path / "00"))  # more work than it has left
    shutil.rmtree(tmp_path)
    assert sum(result.status == "ok" for result in walk) <= 2


@pytest.mark.parametrize("by_signal", [False, True])
def test_closing_stops_a_call_in_progress(retrodec, rogue, by_signal):
    def close():
        wait_for_spinner()
        os.kill(os.getpid(), signal.SIGUSR1) if by_signal else rogue.close()

    before = signal.signal(signal.SIGUSR1, lambda *_: rogue.close())
    with ThreadPoolExecutor() as other, pytest.raises(retrodec.UsageError, match="walk is closed"):
        other.submit(close)
        rogue.decode(b"ROGUE spin", limit=NO_DEADLINE)
    signal.signal(signal.SIGUSR1, before)
    with pytest.raises(retrodec.UsageError, match="decoder is closed"):
        rogue.formats()


def test_threads_share_a_decoder_and_a_walk(rogue):
    expected = sorted(each.path for each in rogue.walk(CORPUS / "dos"))
    walk = rogue.walk(CORPUS / "dos")
    start = threading.Barrier(4)

    def take(_):
        start.wait()
        return [each.path for each in walk if rogue.identify(TUNE) == "voc"]

    with ThreadPoolExecutor(4) as threads:
        assert sorted(sum(threads.map(take, range(4)), [])) == expected


def test_the_child_of_a_fork_is_refused_and_spoils_nothing(retrodec, rogue):
    def child():
        for call in (lambda: next(walk), lambda: rogue.decode(TUNE)):
            with pytest.raises(retrodec.UsageError, match="fork"):
                call()
        rogue.close()
        assert retrodec.identify(TUNE) == "voc"

    walk = rogue.walk(CORPUS / "voc")
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode == 0
    process.close()
    assert {each.status for each in walk} == {"ok"}


def test_python_exits_quietly_with_a_walk_open(python):
    order = f"import retrodec; walk = retrodec.walk({str(CORPUS)!r}); next(walk)"
    done = subprocess.run([python, "-Xdev", "-c", order], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")
