"""--gallery: the page, opened from disk in a real browser."""

import io
import json
import os
import resource
import shutil
import signal
from pathlib import Path

import pytest
from browser import CHROMIUM, Browser
from PIL import Image
from support import CORPUS, decode, voc, write, zipped

AWKWARD_NAMES = [
    "a#b?c=d&e",
    "100%25 %zz",
    "\"double\" 'single' `back`",
    "<img src=x onerror=alert(1)>",
    "<!--<script>",
    "javascript:alert(1)",
    "@MANIFEST@ ${x} &amp;",
    "Grüße 絵 🎮",
    "__proto__",
    "</script><h1>x",
]
WIDTH, HEIGHT = 1000, 780  # three whole rows of five cards
FOCUSED = "document.activeElement.closest('.card')?.title"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("no chromium")
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def page(chromium):
    chromium.resize(WIDTH, HEIGHT)
    yield chromium
    assert chromium.complaints == []


def show(page, *arguments):
    run = decode(*arguments, "--gallery")
    page.open("out/index.html")
    return run


def pcx(width=8, height=8):
    """A chessboard of single pixels."""
    picture = Image.new("RGB", (width, height))
    picture.putdata([(255 * ((x + y) % 2), 0, 0) for y in range(height) for x in range(width)])
    packed = io.BytesIO()
    picture.save(packed, "PCX")
    return packed.getvalue()


def cards(page):
    return page.value("$$('.card').map((card) => card.title)")


def texts(page, selector):
    return page.value(f"$$('{selector}').map((node) => node.textContent)")


def size_of(page, selector):
    page.wait_for(f"$('{selector}.sized')")
    return page.value(f"[$('{selector}').width, $('{selector}').height]")


def choose(page, control, value):
    page.value(f"$('{control}').value = {json.dumps(value)}")
    page.value(f"$('{control}').dispatchEvent(new Event('input', {{bubbles: true}}))")


def replace_manifest(lines):
    """Gives the page other lines than a run did."""
    head, rest = Path("out/index.html").read_text().split('type="application/jsonl">')
    text = "\n".join(map(json.dumps, lines))
    write("out/index.html", f'{head}type="application/jsonl">{text}{rest[rest.index("<"):]}')


def write_mixture():
    write("in/b10/tune.voc", voc())
    write("in/b2/cut.voc", voc(bytes(100))[:-50])
    write("in/b2/art.pcx", pcx())
    write("in/b2/notes", "words")
    write("in/b2/pack.zip", zipped({"1.pcx": pcx(), "2.pcx": pcx()}))


def test_the_page_carries_the_whole_manifest():
    for number in range(100):
        write(f"in/{'<' * 200}{number}", "")
    decode("in", "--gallery")
    carried = Path("out/index.html").read_text().split('jsonl">')[1].split("</script>")[0]
    assert carried == Path("out/manifest.jsonl").read_text().replace("<", "\\u003c")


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


def test_a_page_that_does_not_fit_is_taken_back():
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4 << 20, 4 << 20))

    for number in range(2000):
        write(f"in/{'<' * 240}{number}", "")
    run = decode("in", "--gallery", preexec_fn=limit_files)
    assert run.status == 2 and "index.html in the output folder: File too large" in run.stderr
    assert len(run.lines) == 2000 and not Path("out/index.html").exists()


def test_names_stay_text_and_their_pictures_load(page):
    for name in AWKWARD_NAMES:
        write(f"in/{name}.pcx", pcx())
    write(os.fsdecode(b"in/\x8e\\\n.pcx"), pcx())
    run = show(page, "in")
    page.wait_for("$$('img').every((image) => image.complete)")
    assert page.value("$$('img').map((image) => image.naturalWidth)") == [8] * len(run.lines)
    assert sorted(cards(page)) == sorted(f"{path}/image.png" for path in run.lines)
    assert {f"in/{name}.pcx" for name in AWKWARD_NAMES} < set(run.lines)
    assert texts(page, "h1") == ["retrodec"]


def test_messages_stay_text(page):
    line = decode(write("a.voc", voc()), "--gallery").lines["a.voc"]
    error = {"kind": "corrupt", "message": "<img src=x onerror=alert(1)>", "offset": 1}
    line.update(status="failed", error=error, artifacts=["page.html", "info.json"])
    replace_manifest([line])
    page.open("out/index.html")
    page.click(".well")
    assert texts(page, ".note") == [f"failed: corrupt{error['message']}"] * 2
    assert texts(page, "img") == []
    assert texts(page, "#details a") == ["info.json"]


def test_the_policy_lets_no_markup_or_other_script_in(page):
    show(page, write("a.voc", voc()))
    attempt = "try { document.body.innerHTML = '<p>' } catch (error) { error.name }"
    assert page.value(attempt) == "TypeError"
    text = Path("out/index.html").read_text()
    write("out/index.html", text.replace("<header>", "<script>window.ran = true</script><header>"))
    page.open("out/index.html")
    assert page.value("window.ran") is None and cards(page) == ["a.voc/sound.wav"]
    assert "Content Security Policy" in str(page.complaints)
    page.complaints.clear()


def test_files_are_grouped_by_folder_with_errors_first(page):
    write_mixture()
    error = show(page, "in").lines["in/b2/cut.voc"]["error"]
    assert texts(page, ".folder span") == ["in/b2", "in/b2/pack.zip", "in/b10"]
    names = ["cut.voc", "cut.voc/sound.wav", "art.pcx/image.png"]
    assert cards(page)[:3] == [f"in/b2/{name}" for name in names]
    assert texts(page, ".partial .note") == [f"partial: truncated{error['message']}"]
    assert texts(page, ".chip") == ["5 ok", "1 partial", "0 failed", "1 unknown"]


def test_a_missing_companion_is_in_view(page):
    level = next((CORPUS / "jazz").glob("LEVEL*"))
    line = show(page, shutil.copy(level, ".")).lines[level.name]
    assert set(texts(page, ".lack")) == {f"lacks {line['missing'][0]['name']}"}


def test_search_and_filters(page):
    write_mixture()
    show(page, "in")
    page.press(*"/ZIP 2.p")
    assert cards(page) == ["in/b2/pack.zip/2.pcx/image.png"]
    page.press("x")
    assert cards(page) == [] and not page.value("$('#nothing').hidden")
    choose(page, "#search", "truncated")
    assert cards(page) == ["in/b2/cut.voc", "in/b2/cut.voc/sound.wav"]
    choose(page, "#search", "")
    choose(page, "#format", "voc")
    choose(page, "#kind", "sound")
    assert cards(page) == ["in/b2/cut.voc/sound.wav", "in/b10/tune.voc/sound.wav"]
    choose(page, "#format", "")
    choose(page, "#kind", "")
    for status in ("ok", "partial", "unknown"):
        page.click(f".chip.{status}")
    assert cards(page) == ["in/b2/notes"]


def test_an_empty_run_has_a_page_that_says_so(page):
    Path("in").mkdir()
    show(page, "in")
    page.press("/", "Enter")
    assert texts(page, "#tally") == ["0 of 0 items"]


def test_an_enlarged_thumbnail_is_crisp(page):
    show(page, write("a.pcx", pcx()))
    width, height = size_of(page, "img")
    assert width == height > 100 and width % 8 == 0
    x, y = page.value("[$('img').x, $('img').y]")
    page.value("$('img').decode()")
    screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    inside = screen.crop((x + 1, y + 1, x + width - 1, y + height - 1))
    assert set(inside.getdata()) == {(0, 0, 0), (255, 0, 0)}


def test_a_large_picture_zooms_about_its_middle_and_pans(page):
    show(page, write("map.pcx", pcx(2800, 70)))
    page.click(".well")
    assert size_of(page, "#stage img")[0] == page.value("$('#stage').clientWidth") == 700
    page.press("1", "+")
    assert size_of(page, "#stage img") == [5600, 140]
    assert page.value("$('#stage').scrollLeft") == (5600 - 700) / 2
    page.click("#stage", drag=(100, 0))
    assert page.value("$('#stage').scrollLeft") == (5600 - 700) / 2 - 100
    page.click("#zoom-fit")
    assert size_of(page, "#stage img")[0] == 700


def test_pixels_have_the_shape_that_the_png_gives(page):
    lines = decode(CORPUS / "dos", "--gallery").lines.values()
    line = next(line for line in lines if "aspects" in line)
    (name, (wide, tall)), = line["aspects"].items()
    picture = Image.open(Path("out", line["output"], name))
    assert picture.info["aspect"] == (tall, wide) and tall > wide
    page.open("out/index.html")
    choose(page, "#search", line["path"])
    page.click(".well")
    size_of(page, "#stage img")
    page.press("1")
    assert size_of(page, "#stage img") == [picture.width, round(picture.height * tall / wide)]
    page.click("#aspect")
    page.press("1")
    assert size_of(page, "#stage img") == list(picture.size)


def test_a_sound_plays_in_its_card_and_in_the_viewer(page):
    show(page, write("a#1.voc", voc(b"\x80" * 2_000_000)))
    page.click(".well")
    page.wait_for("$('#jukebox').currentTime > 0 && $('.playing')")
    assert page.value("$('#jukebox').duration") == 200
    page.click(".caption")
    page.wait_for("$('#stage audio').currentTime > 0")
    assert page.value("$('#jukebox').paused")
    page.press(" ")
    assert page.value("$('#stage audio').paused")


def test_a_cutscene_plays_and_can_be_stepped_through(page):
    line = next(each for each in show(page, CORPUS / "jazz").lines.values() if "animations" in each)
    folder = next(iter(line["animations"]))
    frames = [name for name in line["artifacts"] if name.startswith(f"{folder}/")]
    choose(page, "#search", f"{line['path']}/{folder}")
    assert texts(page, ".badge") == [f"{len(frames)} frames"]
    page.press("/", "Enter")
    page.wait_for(f"!$('.card img').src.endsWith('{frames[0]}')")
    page.press("Enter")
    page.wait_for(f"!$('#stage img').src.endsWith('{frames[0]}')")
    page.press(" ")
    assert texts(page, "#play") == ["Play"]
    choose(page, "#frame", len(frames) - 1)
    assert page.value("$('#stage img').src").endswith(frames[-1])


def test_the_keyboard_reaches_everything(page):
    for number in range(40):
        write(f"in/{number}.pcx", pcx())
    show(page, "in")
    for key, number in [("Tab", 0), ("ArrowRight", 1), ("ArrowDown", 6), ("End", 39),
                        ("PageUp", 24), ("ArrowLeft", 23)]:
        page.press(key)
        assert page.value(FOCUSED) == f"in/{number}.pcx/image.png"
    page.press("Enter", "ArrowRight", "n")
    assert texts(page, "#title") == ["in/25.pcx/image.png"]
    page.press("Escape")
    page.wait_for(f"{FOCUSED} == 'in/25.pcx/image.png'")


def test_an_artifact_that_has_gone_is_reported(page):
    decode(write("a.pcx", pcx()), "--gallery")
    shutil.rmtree("out/a.pcx")
    page.open("out/index.html")
    page.wait_for("$('.note')?.textContent.includes('has been moved')")
    page.complaints.clear()


def test_of_50000_artifacts_only_those_in_sight_are_on_the_page(page):
    line = decode(write("a.pcx", pcx()), "--gallery").lines["a.pcx"]
    replace_manifest({**line, "path": f"{n // 100}/{n}.pcx"} for n in reversed(range(50_000)))
    page.open("out/index.html")
    assert texts(page, "#tally") == ["50,000 of 50,000 items"]
    page.value("$('#scroller').scrollTop = $('#grid').offsetHeight / 2")
    page.wait_for("$('[title=\"250/25000.pcx/image.png\"]')")
    assert len(cards(page)) <= 40
    page.press("Tab", "End")
    assert page.value(FOCUSED) == "499/49999.pcx/image.png"
    page.resize(WIDTH // 2, HEIGHT)
    page.wait_for("$$('.card').length <= 16")
    assert page.value(FOCUSED) == "499/49999.pcx/image.png"
    choose(page, "#search", "31415")
    assert cards(page) == ["314/31415.pcx/image.png"]
