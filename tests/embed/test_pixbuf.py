"""The installed gdk-pixbuf loader, under the thumbnailer that comes with it."""

import configparser
import os
import shutil
import subprocess

import pytest
from outside import run
from PIL import Image
from support import CORPUS, RETRODEC, read_manifest, write

# A file of each format that gives a picture without its name or a companion.
SAMPLES = """
    atari7800/creatures.a78 dos/LEVEL.PCX dos/RGB.PCX dos/RGBA.PCX dos/HILLS.PAL
    jazz/BLOCKS.000 jazz/BONUSY.000 jazz/DIGITS.0FN jazz/FONTS.000 jazz/LEVEL1.000 jazz/MENU.000
    jazz/PANEL.000 jazz/PLANET.000 jazz/SPRITES.000 jazz/SUNSET.0SC
    jill/jill/JILL1.SHA jill/xargon/GRAPHICS.XR1 oracle/island.gbc
    skyroads/ANIM.LZS skyroads/INTRO.LZS skyroads/ROADS.LZS
    aladdin/HILLS.JAM keen/early/FINALE.CK1 packs/ART.FSH packs/westwood/HILLS.CPS singles/PEAK.MTN
    pictures/HILLS.BSV pictures/HILLS.CEL pictures/HILLS.IFF pictures/HILLS.LBM pictures/HILLS.SAN
    pictures/JASC.PAL pictures/PCPAINT.PIC pictures/SUNRISE.ANM
    pictures/SUNRISE.FLC pictures/SUNRISE.FLI roms/art.gba roms/art.nes
    textart/BANDS.BSV textart/BANDS.XB textart/SIGN.TD textart/SUNSET.ANS
""".split()
# These give a picture only if they are rendered.
RENDERED = ["roms/art.gen", "roms/art.sfc", "roms/art.sms", "zzt/HILLS.ZZT"]


@pytest.fixture(scope="module")
def desktop(prefix, scratch):
    """The environment of a desktop that has the loader and the MIME types registered."""
    query = run("pkg-config", "--variable=gdk_pixbuf_query_loaders", "gdk-pixbuf-2.0").strip()
    loaders = run(query, next(prefix.rglob("libpixbufloader-retrodec.so")))
    run("update-mime-database", prefix / "share/mime")
    return {
        **os.environ,
        "GDK_PIXBUF_MODULE_FILE": str(write(scratch / "loaders.cache", loaders)),
        "XDG_DATA_DIRS": f"{prefix}/share:/usr/share",
        "XDG_DATA_HOME": str(scratch),
    }


@pytest.fixture(scope="module")
def entry(prefix):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(prefix / "share/thumbnailers/retrodec.thumbnailer")
    return parser["Thumbnailer Entry"]


@pytest.fixture
def thumbnail(desktop, entry, prefix, tmp_path):
    """No program is at hand but ours."""
    environment = {**desktop, "PATH": str(prefix / "bin")}

    def make(path, size=128):
        values = {"%s": str(size), "%i": str(path), "%o": str(tmp_path / "thumbnail.png")}
        words = [values.get(word, word) for word in entry["Exec"].split()]
        done = subprocess.run(words, env=environment, capture_output=True, text=True)
        return Image.open(values["%o"]).convert("RGBA") if done.returncode == 0 else done.stderr

    return make


def type_of(path, environment):
    return run("gio", "info", "-a", "standard::content-type", path, env=environment).split()[-1]


def assert_shows_first_picture(thumbnail, path, folder, options=("--no-render",)):
    alone = shutil.copy(path, folder / "alone")
    run(RETRODEC, "decode", alone, "-o", folder / "out", "--no-cache", *options)
    artifacts = read_manifest(folder / "out/manifest.jsonl")["alone"]["artifacts"]
    first = Image.open(folder / "out/alone" / next(a for a in artifacts if a.endswith(".png")))
    shown = thumbnail(path, max(first.size))
    assert not isinstance(shown, str), shown
    assert (shown.size, shown.tobytes()) == (first.size, first.convert("RGBA").tobytes())


@pytest.mark.parametrize("name", SAMPLES + RENDERED)
def test_the_first_picture_is_shown(name, thumbnail, desktop, entry, tmp_path):
    path = CORPUS / name
    assert type_of(path, desktop) in entry["MimeType"].split(";")
    options = [] if name in RENDERED else ["--no-render"]
    assert_shows_first_picture(thumbnail, path, tmp_path, options)


@pytest.mark.parametrize("name", ["HILLS.BMP", "HILLS.GIF", "HILLS.TGA", "CREATURE.ICO"])
def test_the_systems_own_pictures_are_left_to_it(name, desktop, entry):
    kind = type_of(CORPUS / "pictures" / name, desktop)
    assert kind == type_of(CORPUS / "pictures" / name, {**desktop, "XDG_DATA_DIRS": "/usr/share"})
    assert kind.startswith("image/") and kind not in entry["MimeType"].split(";")


@pytest.mark.parametrize(
    "name, data",
    [
        ("build.log", b"\x1b[1;31mfailed\x1b[0m\n" * 50),
        ("SOFTIMAGE.PIC", b"\x53\x80\xf6\x34" + bytes(200)),
        ("PROGRAM.BAS", b"\xfd\x00\x20\x00\x00" + bytes(200)),
        ("XCOM", b"XCOM is a word that a text may start with.\n"),
        ("SOUND", b"FORM\0\0\0\xc88SVX" + bytes(200)),
    ],
)
def test_strangers_are_not_claimed(name, data, desktop, entry, tmp_path):
    assert type_of(write(tmp_path / name, data), desktop) not in entry["MimeType"].split(";")


def test_a_text_screen_is_shown_if_its_name_says_what_it_is(thumbnail, tmp_path):
    path = shutil.copy(CORPUS / "dos/FAREWELL.BIN", tmp_path / "farewell.b800")
    assert_shows_first_picture(thumbnail, path, tmp_path)


def test_hsi_raw_is_loaded_though_its_name_belongs_to_cameras(thumbnail, tmp_path):
    assert_shows_first_picture(thumbnail, CORPUS / "pictures/HSI.RAW", tmp_path)


def test_a_thumbnail_is_scaled(thumbnail):
    assert thumbnail(CORPUS / "dos/LEVEL.PCX", 80).size == (80, 50)


def test_a_failure_names_its_cause(thumbnail, tmp_path):
    cut = write(tmp_path / "cut.lzs", (CORPUS / "skyroads/INTRO.LZS").read_bytes()[:1300])
    assert "retrodec: the file ends" in thumbnail(cut)
    assert "no format recognises it" in thumbnail(write(tmp_path / "BLOCKS.001", b"\xf0\x01" * 99))
