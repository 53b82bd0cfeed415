"""From a git URL to a working program, as an ordinary user: cloned and built, as a .deb, with
FetchContent, and by pip."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from outside import JOBS, assert_does_the_main_job, assert_examples_work, build_against
from outside import run, run_as_user
from support import CORPUS, PROJECT, write

CONSUMER = """
cmake_minimum_required(VERSION 3.25)
project(consumer C)
include(FetchContent)
FetchContent_Declare(retrodec GIT_REPOSITORY {url} GIT_TAG main)
FetchContent_MakeAvailable(retrodec)
add_subdirectory(${{retrodec_SOURCE_DIR}}/embed/examples examples)
add_subdirectory(${{retrodec_SOURCE_DIR}}/plugin-api/template template)
"""


def not_sources(folder, names):
    return [".git", *(name for name in names if Path(folder, name, "CMakeCache.txt").exists())]


@pytest.fixture(scope="module")
def url(scratch):
    """A repository of the files as they are now, committed or not."""
    shutil.copytree(PROJECT, scratch / "files", ignore=not_sources)
    git = ["git", "--git-dir=origin.git", "--work-tree=files"]
    run_as_user(scratch, "git", "init", "--bare", "--initial-branch=main", "origin.git")
    run_as_user(scratch, *git, "add", "--all")
    run_as_user(scratch, *git, "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Test")
    shutil.rmtree(scratch / "files")
    return (scratch / "origin.git").as_uri()


def settings_that_reuse_objects(clone):
    """$RETRODEC_CCACHE names a ccache folder that a release build by Ninja in build/ has filled. An
    object is taken from it only if the clone's sources and flags are the same."""
    if "RETRODEC_CCACHE" not in os.environ:
        return []
    launcher = [
        "env",
        f"CCACHE_DIR={os.environ['RETRODEC_CCACHE']}",
        f"CCACHE_BASEDIR={clone}",
        f"CCACHE_TEMPDIR={clone.parent}",
        "CCACHE_READONLY=1",
        "CCACHE_NOSTATS=1",
        "CCACHE_SLOPPINESS=locale",
        "ccache",
    ]
    return ["-GNinja", "-DRETRODEC_WERROR=ON", f"-DCMAKE_C_COMPILER_LAUNCHER={';'.join(launcher)}"]


@pytest.fixture(scope="module")
def built(url, scratch):
    run_as_user(scratch, "git", "clone", url, "clone")
    settings = ["-DRETRODEC_DEVELOPMENT=OFF", "-DCMAKE_INSTALL_PREFIX=/usr"]
    settings += settings_that_reuse_objects(scratch / "clone")
    build = scratch / "clone/build"
    run_as_user(scratch, "cmake", "-S", "clone", "-B", build, *settings)
    run_as_user(scratch, "cmake", "--build", build, "-j", JOBS, "--target", "retrodec_product")
    return build


@pytest.fixture(scope="module")
def debs(built):
    run_as_user(built, "cpack")
    return {run("dpkg-deb", "--field", deb, "Package").strip(): deb for deb in built.glob("*.deb")}


def dependencies(deb):
    return {each.split()[0] for each in run("dpkg-deb", "--field", deb, "Depends").split(",")}


def test_a_build_of_a_clone(built, scratch):
    assert_does_the_main_job(built / "bin/retrodec", scratch)


def test_what_dev_builds_can_be_installed(built, scratch):
    run_as_user(scratch, "cmake", "--install", built, "--prefix", scratch / "prefix")
    assert_does_the_main_job(scratch / "prefix/bin/retrodec", scratch)


def test_the_unpacked_deb(debs, scratch, tmp_path):
    run_as_user(scratch, "dpkg-deb", "--extract", debs["retrodec"], "root")
    usr = scratch / "root/usr"
    assert_does_the_main_job(usr / "bin/retrodec", scratch)
    assert_examples_work(build_against(usr, usr / "share/doc/retrodec/examples/library", tmp_path))


def test_the_deb_depends_on_the_libraries_and_on_no_desktop(debs):
    needed = "libc6 libarchive13 libisal2 libjansson4 libnettle8 libsqlite3-0 libzstd1"
    unpackers = "libbz2-1.0 libexpat1 liblzma5 libmspack0 libunarr1"
    players = "libadplug-2.3.3-0 libbinio1v5 libgme0 libopenmpt0 libopusenc0 libsonivox3"
    expected = f"{needed} {unpackers} {players} libgcc-s1 libstdc++6"
    assert dependencies(debs["retrodec"]) == set(expected.split())
    assert "ldconfig" in run("dpkg-deb", "--info", debs["retrodec"], "triggers")


def test_the_loader_is_a_deb_of_its_own(debs):
    loaders = run("pkg-config", "--variable=gdk_pixbuf_moduledir", "gdk-pixbuf-2.0").strip()
    assert {"retrodec", "libgdk-pixbuf-2.0-0"} <= dependencies(debs["retrodec-pixbuf"])
    contents = run("dpkg-deb", "--contents", debs["retrodec-pixbuf"])
    assert f".{loaders}/libpixbufloader-retrodec.so" in contents


def test_the_files_of_the_debs_belong_to_root(debs):
    for deb in debs.values():
        for line in run("dpkg-deb", "--contents", deb).splitlines():
            assert re.match(r"(lrwxrwxrwx|[-d]rw.r-.r-.) root/root ", line)


def test_fetch_content(url, scratch):
    """With no build type, so that the plugins are also shown to pass their vetting unoptimised."""
    write(scratch / "consumer/CMakeLists.txt", CONSUMER.format(url=url))
    run_as_user(scratch, "cmake", "-S", "consumer", "-B", "fetched")
    targets = ["list-artifacts", "decode-tree", "toy"]
    run_as_user(scratch, "cmake", "--build", "fetched", "-j", JOBS, "--target", *targets)
    assert_examples_work(scratch / "fetched/examples")


def test_pip_into_a_plain_venv(url, scratch):
    """It has neither Pillow nor NumPy."""
    run_as_user(scratch, sys.executable, "-m", "venv", "venv")
    run_as_user(scratch, "mkdir", "pip")
    arguments = shlex.join(settings_that_reuse_objects(scratch / "pip"))
    run_as_user(scratch, "env", f"TMPDIR={scratch}/pip", "venv/bin/pip", "install", "--no-index",
                f"git+{url}", "--config-settings", f"cmake-args={arguments}")
    shutil.copy(CORPUS / "dos/LEVEL.PCX", scratch)
    order = "import retrodec; print(len(retrodec.decode('LEVEL.PCX').pictures[0].pixels))"
    assert run_as_user(scratch, "venv/bin/python", "-c", order) == f"{160 * 100}\n"
