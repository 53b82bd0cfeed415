"""The WebAssembly build, under Node, beside the native one."""

import hashlib
import json
import os
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from outside import JOBS, PICTURE, run
from PIL import Image
from support import CORPUS, PROJECT, RETRODEC, decode, write

NEED_PLAYERS = {"adlib-music", "console-music", "tracker-module"}
NEVER_DETECTED = {  # with a file and options for each
    "jazz-rle": ("jazz/SCENE.RLE", {}),
    "maria": ("atari7800/sprites.gfx", {}),
    "raw-picture": ("atari7800/sprites.gfx", {"width": 16}),
    "raw-tiles": ("atari7800/sprites.gfx", {}),
}
NAMES = {
    437: "Çé", 850: "Øã", 866: "Игра", 874: "เกม", 932: "ゲーム", 936: "游戏", 949: "게임", 950: "遊戲",
    1250: "Łódź", 1251: "Игра", 1252: "Œ", 1253: "Ωμ", 1254: "ğş", 1256: "لعبة", 1257: "ųė",
}
DECODE_ALL = Path(__file__).with_name("decode_all.mjs")


@pytest.fixture(scope="module")
def module(scratch):
    build = scratch / "build"
    run("cmake", "-S", PROJECT / "embed/wasm", "-B", build, "-DRETRODEC_WERROR=ON")
    run("cmake", "--build", build, "-j", JOBS)
    run("cmake", "--install", build, "--prefix", scratch / "prefix")
    return scratch / "prefix/share/retrodec/wasm"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def evaluate(module, expression):
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ load }} from "./retrodec.mjs";
        const wasm = readFileSync("retrodec.wasm");
        const retrodec = await load(wasm);
        const sprites = readFileSync({json.dumps(str(CORPUS / "atari7800/sprites.gfx"))});
        console.log(JSON.stringify({expression}));
    """
    words = ["node", "--input-type=module", "--eval", script]
    done = subprocess.run(words, cwd=module, capture_output=True, text=True)
    return json.loads(done.stdout) if done.returncode == 0 else done.stderr


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def hashes_of(path):
    """Of a picture's pixels as stored and as RGBA, or of any other file's bytes."""
    if path.suffix == ".png":
        picture = Image.open(path)
        forms = [picture.tobytes(), picture.convert("RGBA").tobytes()]
    else:
        forms = [path.read_bytes()]
    return [sha256(form) for form in forms]


def outcome_of(result):
    """In ASCII only: where a text is not UTF-8, the native host alone reads it as code page 437."""
    missing = [each["name"] for each in result.get("missing", [])]
    words = json.dumps([result["status"], result.get("error"), missing], ensure_ascii=False,
                       sort_keys=True)
    return words.encode("ascii", "ignore")


def perform(module, cases):
    return json.loads(run("node", DECODE_ALL, module, input=json.dumps(cases)))


def origin_of(path):
    """From a PNG's grAb chunk, which lies before its pixels."""
    front = path.read_bytes().split(b"IDAT")[0] if path.suffix == ".png" else b""
    _, found, rest = front.partition(b"\0\0\0\x08grAb")
    return dict(zip("xy", struct.unpack_from(">ii", rest))) if found else None


def assert_same_artifacts(result, line):
    folder = Path("out", line["output"])
    assert [(each["name"], each["hashes"], each.get("origin")) for each in result["artifacts"]] == [
        (name, hashes_of(folder / name), origin_of(folder / name)) for name in line["artifacts"]
    ], line["path"]


def assert_same_entries(result, line):
    """The native host has extracted them, under names that it has made safe."""
    folder = Path("out", line["output"])
    theirs = {name.split("/", 1)[1]: sha256((folder / name).read_bytes())
              for name in line["artifacts"]}
    ours = [(each["name"].replace("\\", "/"), *each["hashes"]) for each in result["artifacts"]]
    if "/fuzz/" in line["path"]:  # whose names are noise
        assert set(theirs.values()) <= {content for _, content in ours}, line["path"]
    else:
        assert dict(ours) == theirs, line["path"]


def assert_same(result, line):
    assert result["format"] == result["identified"] == taker_of(line), line["path"]
    assert outcome_of(result) == outcome_of(line), line["path"]
    if "container" in line:
        assert_same_entries(result, line)
    else:
        assert result["unread"] == line.get("unread"), line["path"]
        assert result["guessed"] == line.get("guessed", False), line["path"]
        assert_same_artifacts(result, line)


def taker_of(line):
    return line.get("container", line["format"])


def file_of(path, lines):
    """Where the bytes lie of a file in the manifest, which may be a member or an entry."""
    if Path(path).is_file():
        return path
    holder = next(each for each in Path(path).parents if str(each) in lines)
    line = lines[str(holder)]
    home = "files" if line["format"] == "archive" else ""
    return str(Path("out", line["output"], home, Path(path).relative_to(holder)))


def case_of(line, lines, **settings):
    far = {path: file_of(path, lines) for path in line.get("companions", []) if "/" in path}
    settings = {"entries": True, **settings}
    return {"file": file_of(line["path"], lines), "far": far, "settings": settings}


def compare(module, lines, wanted):
    """Takes settings by path. Gives the results of those that are the module's to decode."""
    paths = [path for path in wanted if taker_of(lines[path]) not in (*NEED_PLAYERS, "archive")]
    results = perform(module, [case_of(lines[path], lines, **wanted[path]) for path in paths])
    for path, result in zip(paths, results, strict=True):
        assert_same(result, lines[path])
    return dict(zip(paths, results))


def hinted_members(results):
    return {
        f"{path}/{each['name']}": {"hint": each["hint"]}
        for path, result in results.items()
        for each in result["artifacts"]
        if each["kind"] == "member" and "hint" in each
    }


def native_formats():
    formats = json.loads(run(RETRODEC, "formats", "--json"))
    return [each for each in formats if each["id"] not in NEED_PLAYERS]


def outline(formats):
    return [(each["id"], [option["name"] for option in each["options"]]) for each in formats]


def test_it_has_every_format_that_needs_no_player(module):
    assert outline(evaluate(module, "retrodec.formats")) == outline(native_formats())


def test_the_corpus_gives_the_native_bytes(module):
    shutil.copytree(CORPUS, "corpus")
    lines = decode("corpus", "--extract", "--guess").lines
    loose = {path: {"guess": True} for path in lines if os.path.isfile(path)}
    results = compare(module, lines, loose)
    results |= compare(module, lines, hinted_members(results))
    proven = {result["format"] for result in results.values() if result["status"] == "ok"}
    assert {each["id"] for each in native_formats()} - proven == set(NEVER_DETECTED)


@pytest.mark.parametrize("format", NEVER_DETECTED)
def test_a_chosen_format_gives_the_native_bytes(module, format):
    source, options = NEVER_DETECTED[format]
    path = os.path.basename(shutil.copy(CORPUS / source, "."))
    words = [f"--opt={key}={value}" for key, value in options.items()]
    lines = decode(path, "--format", format, *words).lines
    assert compare(module, lines, {path: {"format": format, "options": options}})[path]["artifacts"]


def test_damaged_files_give_the_native_errors(module):
    for pack in PROJECT.glob("fuzz/corpus/*.tar.xz"):
        if pack.name != "host.tar.xz":  # cache records and the like, which are no decoder's input
            shutil.unpack_archive(pack, Path("corpus/fuzz", pack.name))
    for bundles in Path("corpus/fuzz").glob("*/*_bundle"):  # only the fuzzer can take these apart
        shutil.rmtree(bundles)
    lines = decode("corpus", "--extract").lines
    assert compare(module, lines, {path: {} for path in lines if os.path.isfile(path)})


def test_carving_gives_the_native_files(module):
    for family in CORPUS.iterdir():
        files = sorted(path for path in family.rglob("*") if path.is_file())
        write(f"heaps/{family.name}", b"".join(b"junk" + path.read_bytes() for path in files))
    lines = decode("heaps", "--carve", "--depth", "0").lines
    heaps = [path for path, line in lines.items() if line["format"] is None]
    results = perform(module, [{"file": path, "task": "carve"} for path in heaps])
    for path, result in zip(heaps, results, strict=True):
        assert_same_artifacts(result, lines[path])
    found = {Path(each["name"]).suffix for result in results for each in result["artifacts"]}
    assert found >= {".flc", ".gif", ".lbm", ".mid", ".mod", ".pcx", ".rnc", ".voc", ".xmi"}


def lha(name, code_page):
    """One stored, empty entry under a header of level 2."""
    fields = [b"\x01" + name, b"\x46" + struct.pack("<I", code_page)]
    extras = b"".join(struct.pack("<H", len(field) + 2) + field for field in fields) + bytes(2)
    return struct.pack("<H5s12xBBHc", 24 + len(extras), b"-lh0-", 0x20, 2, 0, b"M") + extras + b"\0"


def test_an_entrys_name_is_read_in_its_code_page(module):
    for page, name in NAMES.items():
        write(f"{page}.lzh", lha(name.encode(f"cp{page}"), page))
    cases = [{"file": f"{page}.lzh", "settings": {"entries": True}} for page in NAMES]
    results = perform(module, cases)
    assert [result["artifacts"][0]["name"] for result in results] == list(NAMES.values())


def test_a_companion_is_asked_for_by_name_if_no_neighbours_are_listed(module):
    case = {"file": str(CORPUS / "jazz/LEVEL1.000")}
    listed, unlisted = perform(module, [case, {**case, "settings": {"neighbours": []}}])
    assert listed == unlisted and listed["missing"] == []


def test_the_example(module):
    assert run("node", module / "example.mjs", PICTURE).startswith("image.png: 160x100\n")


def test_it_imports_only_its_own_host(module):
    imports = evaluate(module, "WebAssembly.Module.imports(new WebAssembly.Module(wasm))")
    assert {each["module"] for each in imports} == {"host"}


def test_formats_and_options_can_be_chosen(module):
    call = 'retrodec.decode(sprites, {format: "%s", options: {%s}})'
    assert evaluate(module, call % ("maria", 'mode: "160B", width: 4') + ".status") == "ok"
    assert evaluate(module, call % ("maria", 'mode: "9"') + ".error.kind") == "bad-option"
    assert evaluate(module, call % ("maria", '"maria.mode": "9"') + ".error.kind") == "bad-option"
    assert 'there is no option "loops"' in evaluate(module, call % ("maria", "loops: 1"))
    assert 'there is no format "none"' in evaluate(module, call % ("none", ""))
    assert "must be an ArrayBuffer" in evaluate(module, 'retrodec.decode("text")')
