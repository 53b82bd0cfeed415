"""Every way of embedding, built against a tree that was installed and then moved."""

import os
import re
import shlex

import pytest
from outside import PICTURE, assert_does_the_main_job, assert_examples_work, build_against, run
from PIL import Image
from support import BUILD, CORPUS, PROJECT

MANUAL = "share/doc/retrodec"
EXAMPLES = f"{MANUAL}/examples"


def library(prefix, name):
    return next(prefix.glob(f"lib*/**/{name}"))


def pkg_config(prefix, *arguments):
    environment = {**os.environ, "PKG_CONFIG_PATH": str(library(prefix, "pkgconfig"))}
    return shlex.split(run("pkg-config", *arguments, "retrodec", env=environment))


def test_the_main_job(prefix, scratch):
    assert_does_the_main_job(prefix / "bin/retrodec", scratch)


def test_the_manual_and_the_completion_are_there(prefix):
    assert (prefix / "share/man/man1/retrodec.1").is_file()
    assert (prefix / "share/bash-completion/completions/retrodec").is_file()


def test_no_package_file_names_a_place_of_the_build(prefix, scratch):
    for path in [*prefix.glob("lib*/**/*.cmake"), library(prefix, "retrodec.pc")]:
        for place in (PROJECT, BUILD, scratch):
            assert str(place) not in path.read_text(), path


@pytest.mark.parametrize("name, table", [("libretrodec.so.1", "-D"), ("libretrodec.a", "-g")])
def test_only_the_functions_of_the_header_are_exported(prefix, name, table):
    header = (prefix / "include/retrodec.h").read_text()
    declared = set(re.findall(r"^RETRODEC_API [^(]*?(retrodec_\w+)\(", header, re.M))
    symbols = run("nm", table, "--defined-only", library(prefix, name))
    assert set(re.findall(r"^\w+ [^A] (\w+)", symbols, re.M)) == declared


def test_the_soname_has_a_version(prefix):
    assert "soname: [libretrodec.so.1]" in run("readelf", "-d", library(prefix, "libretrodec.so"))


def test_the_library_has_no_global_state_and_leaves_the_process_alone(prefix):
    symbols = run("nm", "--format=sysv", library(prefix, "libretrodec.a"))
    assert ".text" in symbols
    assert re.findall(r"^(\S+).*\|\.t?(?:bss|data(?!\.rel\.ro))", symbols, re.M) == []
    imports = set(re.findall(r"^(\w+) *\|.*\*UND\*", symbols, re.M))
    meddling = "exit _exit abort signal sigaction fork chdir umask setenv setlocale stdout stderr"
    assert "posix_spawn" in imports
    assert imports.isdisjoint(meddling.split())


def test_the_examples_with_cmake(prefix, tmp_path):
    assert_examples_work(build_against(prefix, prefix / EXAMPLES / "library", tmp_path))


def test_the_examples_with_pkg_config(prefix, tmp_path):
    source = prefix / EXAMPLES / "library"
    [libraries] = pkg_config(prefix, "--variable=libdir")
    [helpers] = pkg_config(prefix, "--variable=helperdir")
    shared = [*pkg_config(prefix, "--cflags", "--libs"), f"-Wl,-rpath,{libraries}"]
    run("cc", source / "list_artifacts.c", "-o", tmp_path / "list-artifacts", *shared)
    static = [f"{libraries}/libretrodec.a", *pkg_config(prefix, "--cflags", "--libs", "--static")]
    static = ["-Wl,--as-needed", f'-DHELPER_FOLDER="{helpers}"', *static]
    run("cc", source / "decode_tree.c", "-o", tmp_path / "decode-tree", *static)
    assert_examples_work(tmp_path)


def test_every_example_builds_with_the_line_in_the_manual(prefix, tmp_path):
    guide = (prefix / MANUAL / "embedding.md").read_text()
    [line] = re.findall(r"`(cc app\.c .*pkg-config.*)`", guide)
    plain = tmp_path / "prefix"  # the shell would split the line's paths at a space
    plain.symlink_to(prefix)
    libraries = library(plain, "pkgconfig").parent
    variables = {"PKG_CONFIG_PATH": f"{libraries}/pkgconfig", "LD_RUN_PATH": str(libraries)}
    for source in (prefix / EXAMPLES / "library").glob("*.c"):
        (tmp_path / "app.c").write_bytes(source.read_bytes())
        run("sh", "-c", line, cwd=tmp_path, env={**os.environ, **variables})
        (tmp_path / "a.out").rename(tmp_path / source.stem.replace("_", "-"))
    assert_examples_work(tmp_path)


def test_no_link_of_the_installed_manual_is_dead(prefix):
    links = [
        (page, target)
        for page in (prefix / MANUAL).rglob("*.md")
        for target in re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text())
    ]
    assert (prefix / MANUAL / "plugins.md", "examples/template/toy.c") in links
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []


def test_the_header_is_also_c99_and_cxx(prefix):
    for language in (["-xc", "-std=c99"], ["-xc++", "-std=c++11"]):
        strictly = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        run("clang", *language, *strictly, "-include", prefix / "include/retrodec.h", os.devnull)


def test_our_plugin_in_the_minimal_host(prefix, tmp_path):
    host = build_against(prefix, prefix / EXAMPLES / "minimal-host", tmp_path) / "minimal-host"
    assert "libretrodec" not in run("readelf", "-d", host)
    plugins = prefix / "lib/retrodec/plugins"
    header, pixels = run(host, plugins / "dos.so", PICTURE, text=False).split(b"ENDHDR\n", 1)
    assert b"WIDTH 160\nHEIGHT 100\n" in header
    assert pixels == Image.open(PICTURE).convert("RGBA").tobytes()

    cartridge = CORPUS / "atari7800/creatures.a78"  # its format has a choice among its options
    run(prefix / "bin/retrodec", "decode", cartridge, "-o", tmp_path, "--no-cache")
    first = Image.open(tmp_path / "creatures.a78/banks/000.png").convert("RGBA").tobytes()
    assert first in run(host, plugins / "atari7800.so", cartridge, text=False)


def test_the_template_in_our_host(prefix, tmp_path):
    template = prefix / EXAMPLES / "template"
    folder = build_against(prefix, template, tmp_path / "build")
    program = prefix / "bin/retrodec"
    heart = template / "heart.toy"
    assert run(program, "check-plugin", folder / "toy.so", heart).endswith("passed: toy\n")
    options = ["--plugin-dir", folder, "--opt", "shades=inverted", "--no-cache"]
    run(program, "decode", heart, "-o", tmp_path, *options)
    picture = Image.open(tmp_path / "heart.toy/image.png").convert("L")
    assert (picture.size, picture.getpixel((0, 0)), picture.getpixel((2, 1))) == ((16, 16), 0, 255)


def test_the_template_builds_as_the_guide_says_without_cmake(prefix, tmp_path):
    guide = (PROJECT / "docs/plugins.md").read_text()
    [line] = re.findall(r"^cc .*toy\.c.*\n(?: .*\n)*", guide, re.M)
    template = prefix / EXAMPLES / "template"
    (tmp_path / "toy.c").write_bytes((template / "toy.c").read_bytes())
    run("sh", "-c", line, cwd=tmp_path, env={**os.environ, "CPATH": str(prefix / "include")})
    run(prefix / "bin/retrodec", "check-plugin", tmp_path / "toy.so", template / "heart.toy")
