"""The gallery, opened from disk in real browsers."""

import io
import json
import os
import shutil
from pathlib import Path

import pytest
from browser import CHROMIUM, FIREFOX, Chromium, Firefox
from PIL import Image
from support import CORPUS, decode, retrodec, voc, write, zipped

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
WIDTH, HEIGHT = 1120, 840  # three whole rows of five cards
FOCUSED = "document.activeElement.closest('.card')?.title"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("no chromium")
    browser = Chromium(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def page(chromium):
    chromium.resize(WIDTH, HEIGHT)
    yield chromium
    assert chromium.complaints == []


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not FIREFOX:
        pytest.skip("no firefox-esr")
    browser = Firefox(tmp_path_factory.mktemp("profile"))
    browser.resize(WIDTH, HEIGHT)
    yield browser
    browser.close()


@pytest.fixture(params=["page", "firefox"], ids=["chromium", "firefox"])
def either(request):
    return request.getfixturevalue(request.param)


def show(page, *arguments, route=""):
    run = decode(*arguments, "--gallery")
    page.open("out/index.html", route)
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


def show_lines(page, lines, route=""):
    """Gives the page other lines than a run did."""
    write("out/manifest.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
    assert retrodec("gallery", "out").status == 0
    page.open("out/index.html", route)


def write_shelf():
    write("in/b10/tune.voc", voc())
    write("in/b2/cut.voc", voc(bytes(100))[:-50])
    write("in/b2/art.pcx", pcx())
    write("in/b2/screen.pcx", pcx(320, 200))
    write("in/b2/pack.zip", zipped({"1.pcx": pcx(), "2.pcx": pcx()}))
    write("in/barren/notes", "words")


def test_the_games_come_first_with_their_covers_and_counts(either):
    write_shelf()
    show(either, "in")
    assert cards(either) == ["in/b2", "in/b10", "in/barren"]
    assert [text.replace("\xa0", " ") for text in texts(either, ".card .facts")] == [
        "4 pictures · 1 sound", "1 sound", "Nothing to see or hear in 1 file"]
    assert texts(either, ".remark") == ["1 damaged"]
    either.wait_for("$('.cover img').naturalWidth == 320")


def test_a_game_opens_on_its_maps_and_screens(page):
    write("in/a.pcx", pcx())
    write("in/z.pcx", pcx(320, 200))
    for name in [*(CORPUS / "jazz").glob("LEVEL*"), *(CORPUS / "jazz").glob("BLOCKS*")]:
        shutil.copy(name, "in")
    show(page, "in")
    page.press("Enter")
    page.wait_for("$('.card.map')")
    assert texts(page, ".section span")[:3] == ["Maps", "Screens", "Pictures"]
    page.click("#kinds [value=map]")
    assert {Path(path).name for path in cards(page)} == {"level.png"}


def test_the_address_holds_the_view(either):
    write_shelf()
    show(either, "in")
    either.press("Enter")
    either.wait_for("$('.card.picture')")
    either.press("Enter")
    route = either.value("location.hash")
    either.value("history.back()")
    either.wait_for(f"$('#viewer').hidden && {FOCUSED} == 'in/b2/screen.pcx/image.png'")
    either.value("history.back()")
    either.wait_for(f"{FOCUSED} == 'in/b2'")
    either.open("out/index.html", route)
    assert texts(either, "#title") == ["in/b2/screen.pcx/image.png"]
    assert size_of(either, "#stage img")[0] % 320 == 0


def test_names_stay_text_and_their_pictures_load(either):
    for name in AWKWARD_NAMES:
        write(f"in/{name}.pcx", pcx())
    write(os.fsdecode(b"in/\x8e\\\n.pcx"), pcx())
    run = show(either, "in", route="#kind=picture")
    either.wait_for("$$('img').every((image) => image.complete)")
    assert either.value("$$('img').map((image) => image.naturalWidth)") == [8] * len(run.lines)
    assert sorted(cards(either)) == sorted(f"{path}/image.png" for path in run.lines)
    assert {f"in/{name}.pcx" for name in AWKWARD_NAMES} < set(run.lines)
    assert texts(either, "h1") == ["retrodec"]
    either.press("Enter")
    for path in cards(either):
        assert texts(either, "#title") == [path]
        either.press("n")


def test_texts_facts_and_messages_stay_text(either):
    markup = "</script><img src=x onerror=alert(1)>"
    write("out/a/small.txt", markup)
    write("out/a/large.txt", markup * 1000)
    write("out/a/info.json", json.dumps({"name": markup}))
    show_lines(either, [{
        "path": "a", "size": 1, "status": "partial", "output": "a", "game": markup,
        "error": {"kind": "corrupt", "message": markup, "offset": 1},
        "artifacts": ["small.txt", "large.txt", "info.json", "page.html"]}], "#search=a&view=a/")
    assert texts(either, "#stage .note") == [f"partial: corrupt{markup}"]
    either.press("n")
    assert texts(either, "#stage pre") == [markup]
    either.press("n")
    assert either.value("$('iframe[sandbox=\"\"]').src").endswith("/out/a/large.txt")
    either.press("n")
    assert json.loads(texts(either, "#stage pre")[0]) == {"name": markup}
    either.press("n")
    assert texts(either, "#take > *") == ["Copy path", str(Path("out/a/page.html").resolve())]
    assert texts(either, "img") == []


def test_the_policy_lets_no_markup_or_other_script_in(page):
    show(page, write("a.voc", voc()))
    attempt = "try { document.body.innerHTML = '<p>' } catch (error) { error.name }"
    assert page.value(attempt) == "TypeError"
    text = Path("out/index.html").read_text()
    write("out/index.html", text.replace("<header>", "<script>window.ran = true</script><header>"))
    page.open("out/index.html")
    assert page.value("window.ran") is None and cards(page) == ["a.voc"]
    assert "Content Security Policy" in str(page.complaints)
    page.complaints.clear()


def test_damage_leads_a_search_and_has_its_cause(page):
    write_shelf()
    error = show(page, "in").lines["in/b2/cut.voc"]["error"]
    for words in ("partial", "truncated", "damaged", "b2/"):
        choose(page, "#search", words)
        assert cards(page)[0] == "in/b2/cut.voc"
    choose(page, "#search", "")
    page.click("#kinds [value=damaged]")
    assert texts(page, ".note") == [f"partial: truncated{error['message']}"]


def test_a_missing_companion_is_in_view(page):
    level = min((CORPUS / "jazz").glob("LEVEL*"))
    line = show(page, shutil.copy(level, "."), route="#kind=map").lines[level.name]
    assert texts(page, ".remark") == [f"lacks {line['missing'][0]['name']}"]


def test_search_and_filters(page):
    write_shelf()
    show(page, "in")
    page.press(*"/ZIP 2.p png")
    assert cards(page) == ["in/b2/pack.zip/2.pcx/image.png"]
    page.press("x")
    assert cards(page) == [] and not page.value("$('#nothing').hidden")
    choose(page, "#search", "barren")
    assert cards(page) == ["in/barren", "in/barren/notes"]
    choose(page, "#search", "")
    choose(page, "#format", "voc")
    page.click("#kinds [value=sound]")
    assert cards(page) == ["in/b2/cut.voc/sound.wav", "in/b10/tune.voc/sound.wav"]


def test_an_empty_run_has_a_page_that_says_so(page):
    Path("in").mkdir()
    show(page, "in")
    page.press("/", "Enter")
    assert texts(page, "#tally") == ["0 games"]


def test_an_enlarged_thumbnail_is_crisp(page):
    show(page, write("a.pcx", pcx()), route="#kind=picture")
    width, height = size_of(page, "img")
    assert width == height > 100 and width % 8 == 0
    x, y = page.value("[$('img').x, $('img').y]")
    page.value("$('img').decode()")
    screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    inside = screen.crop((x + 1, y + 1, x + width - 1, y + height - 1))
    assert set(inside.getdata()) == {(0, 0, 0), (255, 0, 0)}


def test_a_large_picture_zooms_about_its_middle_and_pans(page):
    show(page, write("map.pcx", pcx(3200, 70)), route="#kind=picture")
    page.click(".well")
    assert size_of(page, "#stage img")[0] == page.value("$('#stage').clientWidth") == 800
    page.press("1", "+")
    assert size_of(page, "#stage img") == [6400, 140]
    assert page.value("$('#stage').scrollLeft") == (6400 - 800) / 2
    page.click("#stage", drag=(100, 0))
    assert page.value("$('#stage').scrollLeft") == (6400 - 800) / 2 - 100
    page.click("#zoom-fit")
    assert size_of(page, "#stage img")[0] == 800


def test_on_a_phone_fingers_zoom_and_the_buttons_stay_put(page):
    page.resize(360, 640)
    show(page, write(f"{'long' * 20}.pcx", pcx(720, 720)), route="#kind=picture")
    page.click(".well")
    width, _ = size_of(page, "#stage img")
    button = page.middle_of("#zoom-in")
    page.pinch("#stage", 40, 80, 120)
    page.wait_for(f"Math.abs($('#stage img').width - {3 * width}) < 3")
    for _ in range(5):
        page.click("#zoom-in")
        assert page.middle_of("#zoom-in") == button
    assert page.value("$('#title').scrollWidth <= 360 && document.body.scrollWidth == 360")


def test_pixels_have_the_shape_that_the_png_gives(page):
    lines = decode(CORPUS / "dos", "--gallery").lines.values()
    line = next(line for line in lines if "aspects" in line)
    (name, (wide, tall)), = line["aspects"].items()
    picture = Image.open(Path("out", line["output"], name))
    assert picture.info["aspect"] == (tall, wide) and tall > wide
    page.open("out/index.html", "#kind=picture")
    choose(page, "#search", line["path"])
    page.click(".well")
    size_of(page, "#stage img")
    page.press("1")
    assert size_of(page, "#stage img") == [picture.width, round(picture.height * tall / wide)]
    page.click("#aspect")
    page.press("1")
    assert size_of(page, "#stage img") == list(picture.size)


def test_a_sound_has_its_length_and_its_player_outlasts_a_search(page):
    show(page, write("a#1.voc", voc(b"\x80" * 2_000_000)), route="#kind=sound")
    assert texts(page, ".length") == ["3:20"]
    page.click(".well")
    page.wait_for("$('#audio').currentTime > 0 && $('.playing')")
    assert page.value("$('#audio').duration") == 200
    page.press(*"/zzz")
    assert cards(page) == [] and not page.value("$('#audio').paused")
    page.click("#stop")
    assert page.value("$('#audio').paused && $('#player').hidden")


def test_a_song_plays_under_its_title_or_says_how_to_get_it(either):
    song = shutil.copy(min((CORPUS / "music").glob("*.PSM")), ".")
    show(either, song, route="#search=psm")
    title = json.loads(Path("out", song, "info.json").read_text())["title"]
    assert texts(either, ".song .name") == [title]
    assert "--opt music=" in texts(either, ".song .note")[0]
    assert set(texts(either, ".sound .remark")) == {"instrument sample"}
    show(either, song, "--opt", "music=1", route="#kind=song")
    if not Path("out", song, "song.ogg").exists():
        pytest.skip("built without the players")
    either.click(".well")
    either.wait_for("$('#audio').played.length > 0")
    assert either.value("$('#audio').error?.message") is None
    assert texts(either, "#playing")[0].startswith(f"{title} · 1.00 s")


def test_a_cutscene_keeps_each_delay_and_can_be_stepped_through(either):
    frames = [Image.new("L", (8, 8), 80 * number) for number in range(3)]
    frames[0].save("a.gif", save_all=True, append_images=frames[1:], duration=[20, 600_000, 30])
    show(either, "a.gif", route="#kind=animation")
    assert texts(either, ".badge") == ["3 frames"]
    either.click(".caption")
    either.wait_for("$('#frame-number').textContent == '2 / 3 · 600000\xa0ms'")
    either.click("#frame-on")
    assert texts(either, "#play") == ["Play"]
    either.press("+", "ArrowLeft", "ArrowLeft", "ArrowLeft")
    either.open("out/index.html", either.value("location.hash"))
    assert texts(either, "#frame-number") == ["3 / 3 · 30\xa0ms"]
    assert either.value("$('#download').href").endswith("/a.gif/frames/0002.png")


def test_what_a_member_gave_can_be_taken_away(page):
    run = show(page, CORPUS / "packs/ART.HOG", route="#kind=picture")
    member = next(line for line in run.lines.values() if line["format"] == "pcx")
    picture = Path("out", member["output"], "image.png").resolve()
    assert picture.parent.suffix == ".d"
    page.click(".well")
    page.click("#copy")
    assert texts(page, "#copy") == ["Copied"]
    assert page.value("getSelection().toString()") == str(picture)
    assert page.value("$('#download').href") == picture.as_uri()


def test_the_keyboard_reaches_everything(page):
    for number in range(40):
        write(f"in/{number}.pcx", pcx())
    show(page, "in", route="#kind=picture")
    for key, number in [("ArrowRight", 1), ("ArrowDown", 6), ("End", 39), ("PageUp", 24),
                        ("ArrowLeft", 23)]:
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


def test_of_20000_artifacts_only_those_in_sight_are_on_the_page(page):
    line = decode(write("a.pcx", pcx())).lines["a.pcx"]
    lines = ({**line, "path": f"{n}.pcx", "game": f"{n // 100}"} for n in reversed(range(20_000)))
    show_lines(page, lines, "#kind=picture")
    assert texts(page, "#tally") == ["20,000 items"]
    page.value("$('#scroller').scrollTop = $('#grid').offsetHeight / 2")
    page.wait_for("$('[title=\"10000.pcx/image.png\"]')")
    assert len(cards(page)) <= 40
    page.press("End")
    assert page.value(FOCUSED) == "19999.pcx/image.png"
    page.resize(WIDTH // 2, HEIGHT)
    page.wait_for("$$('.card').length <= 16")
    assert page.value(FOCUSED) == "19999.pcx/image.png"
    choose(page, "#search", "14142")
    assert cards(page) == ["14142.pcx/image.png"]
