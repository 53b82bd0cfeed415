"""The WebAssembly build, under Node, beside the native one."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from outside import JOBS, PICTURE, run
from PIL import Image
from support import CORPUS, PROJECT, RETRODEC, decode

NEED_PLAYERS = {"adlib-music", "console-music", "tracker-module"}
DECODE_ALL = Path(__file__).with_name("decode_all.mjs")


@pytest.fixture(scope="module")
def module(scratch):
    build = scratch / "build"
    run("cmake", "-S", PROJECT / "embed/wasm", "-B", build, "-DRETRODEC_WERROR=ON")
    run("cmake", "--build", build, "-j", JOBS)
    run("cmake", "--install", build, "--prefix", scratch / "prefix")
    return scratch / "prefix/share/retrodec/wasm"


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


def hashes_of(path):
    """Of a picture's pixels as stored and as RGBA, or of any other file's bytes."""
    if path.suffix == ".png":
        picture = Image.open(path)
        forms = [picture.tobytes(), picture.convert("RGBA").tobytes()]
    else:
        forms = [path.read_bytes()]
    return [hashlib.sha256(form).hexdigest() for form in forms]


def outcome_of(result):
    """In ASCII only: where a text is not UTF-8, the native host alone reads it as code page 437."""
    missing = [each["name"] for each in result.get("missing", [])]
    words = json.dumps([result["status"], result.get("error"), missing], ensure_ascii=False,
                       sort_keys=True)
    return words.encode("ascii", "ignore")


def has_searched(line, result):
    """Whether the native host found a companion by a pattern or in another folder. JavaScript is
    asked only by name."""
    return not {name.upper() for name in line.get("companions", [])} <= set(result["asked"])


def test_the_corpus_gives_the_native_bytes(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(CORPUS, "corpus")
    for pack in PROJECT.glob("fuzz/corpus/*.tar.xz"):  # damaged files, which reach the error paths
        if pack.name != "host.tar.xz":  # cache records and the like, which are no decoder's input
            shutil.unpack_archive(pack, Path("corpus/fuzz", pack.name))
    for bundles in Path("corpus/fuzz").glob("*/*_bundle"):  # only the fuzzer can take these apart
        shutil.rmtree(bundles)
    native = decode("corpus").lines
    ours = json.loads(run("node", DECODE_ALL, module, "corpus"))
    formats = json.loads(run(RETRODEC, "formats", "--json"))
    assert [each["id"] for each in ours["formats"]] == [
        each["id"] for each in formats if each["id"] not in NEED_PLAYERS
    ]
    assert set(ours["results"]) == {path for path in native if Path(path).is_file()}
    for path, result in ours["results"].items():
        line = native[path]
        taker = line.get("container", line["format"])
        if taker in (*NEED_PLAYERS, "archive") or has_searched(line, result):
            continue
        assert result["format"] == result["identified"] == taker, path
        if "container" in line:  # its entries have lines of their own, and are members here
            continue
        assert outcome_of(result) == outcome_of(line), path
        folder = Path("out", line["output"])
        expected = [[name, *hashes_of(folder / name)] for name in line["artifacts"]]
        assert result["artifacts"] == expected, path


def test_the_example(module):
    assert run("node", module / "example.mjs", PICTURE).startswith("image.png: 160x100\n")


def test_it_imports_only_its_own_host(module):
    imports = evaluate(module, "WebAssembly.Module.imports(new WebAssembly.Module(wasm))")
    assert {each["module"] for each in imports} == {"host"}


def test_formats_and_options_can_be_chosen(module):
    call = 'retrodec.decode(sprites, {format: "%s", options: {%s}})'
    assert evaluate(module, call % ("maria", 'mode: "160B", width: 4') + ".status") == "ok"
    assert evaluate(module, call % ("maria", 'mode: "9"') + ".error.kind") == "bad-option"
    assert 'there is no option "loops"' in evaluate(module, call % ("maria", "loops: 1"))
    assert 'there is no format "none"' in evaluate(module, call % ("none", ""))
    assert "must be an ArrayBuffer" in evaluate(module, 'retrodec.decode("text")')
