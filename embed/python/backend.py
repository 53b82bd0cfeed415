"""Builds the Python package for pip (PEP 517), with CMake and the standard library alone.

Its settings, given as `pip install --config-settings NAME=VALUE`:

    build-dir    take the product from this finished CMake build, and compile nothing
    cmake-args   more arguments for configuring, split as a shell would
"""

# An older Python must get as far as the metadata, from which pip says what it needs.
from __future__ import annotations

import base64
import contextlib
import hashlib
import importlib.util
import os
import re
import shlex
import shutil
import stat
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    Settings = Mapping[str, str | list[str]]

PACKAGE = Path(__file__).resolve().parent / "retrodec"
PROJECT = PACKAGE.parents[2]
SOURCES = """CMakeLists.txt LICENSE README.md pyproject.toml
             cmake decoders docs embed host packages packaging plugin-api""".split()
TAG = "py3-none-" + re.sub(r"\W", "_", sysconfig.get_platform())


def forget_own_bytecode() -> None:
    """Importing this file has left that in the checkout."""
    cached = Path(importlib.util.cache_from_source(__file__))
    with contextlib.suppress(OSError):
        cached.unlink()
        cached.parent.rmdir()


forget_own_bytecode()


def project_field(pattern: str) -> str:
    found = re.search(r"^project\([^)]*?" + pattern, (PROJECT / "CMakeLists.txt").read_text(), re.M)
    if found is None:
        sys.exit(f"retrodec: the project() of CMakeLists.txt has no {pattern}")
    return found[1]


VERSION = project_field(r"VERSION ([\d.]+)")
SUMMARY = project_field(r'DESCRIPTION "([^"]*)"')
RELEASE = f"retrodec-{VERSION}"
INFO = f"{RELEASE}.dist-info"
METADATA = f"""\
Metadata-Version: 2.1
Name: retrodec
Version: {VERSION}
Summary: {SUMMARY}
License: MIT
Requires-Python: >=3.10
Classifier: Operating System :: POSIX :: Linux
Classifier: Typing :: Typed
"""
WHEEL = f"""\
Wheel-Version: 1.0
Generator: retrodec
Root-Is-Purelib: false
Tag: {TAG}
"""


def copy_sources(target: Path) -> Path:
    def not_sources(folder: str, names: list[str]) -> list[str]:
        builds = [name for name in names if Path(folder, name, "CMakeCache.txt").exists()]
        return [*builds, "__pycache__", ".mypy_cache"]

    target.mkdir()
    for name in SOURCES:
        if (PROJECT / name).is_dir():
            shutil.copytree(PROJECT / name, target / name, ignore=not_sources)
        else:
            shutil.copy2(PROJECT / name, target)
    return target


def advice_on_packages() -> str:
    names = re.sub("#.*", "", (PROJECT / "packages/build.txt").read_text()).split()
    command = "sudo apt-get install --no-install-recommends " + " ".join(names)
    return f"On Debian 12, this brings all that the build needs:\n\n    {command}\n"


def cmake(*words: str | Path, failure: str) -> None:
    if shutil.which("cmake") is None:
        sys.exit(f"retrodec: there is no cmake. {advice_on_packages()}")
    if subprocess.run(["cmake", *words], stdin=subprocess.DEVNULL).returncode != 0:
        sys.exit(f"retrodec: {failure}")


def compile_product(scratch: Path, arguments: list[str]) -> Path:
    """From a copy, in which paths are those of any other build/, so that ccache can serve it."""
    source = copy_sources(scratch / "source")
    build = source / "build"
    cmake("-S", source, "-B", build, "-DRETRODEC_DEVELOPMENT=OFF", "-DRETRODEC_PIXBUF=OFF",
          *arguments, failure=f"CMake could not configure it. {advice_on_packages()}")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    cmake("--build", build, "-j", jobs, "--target", "retrodec_product",
          failure=f"it did not compile. {advice_on_packages()}")
    return build


def install_product(scratch: Path, settings: Settings) -> Path:
    for name, value in settings.items():
        if name not in ("build-dir", "cmake-args") or not isinstance(value, str):
            sys.exit(f"retrodec: the settings are build-dir and cmake-args, once each; not {name}")
    if "build-dir" in settings:
        build = PROJECT / str(settings["build-dir"])
    else:
        build = compile_product(scratch, shlex.split(str(settings.get("cmake-args", ""))))
    cmake("--install", build, "--prefix", scratch / "prefix", "--component", "Unspecified",
          failure=f"{build} is not a finished build of the target retrodec_product")
    return scratch / "prefix"


def wheel_files(prefix: Path) -> Iterator[tuple[str, Path]]:
    """Each file's name in the wheel, and where it is."""
    for path in (*sorted(PACKAGE.glob("*.py")), PACKAGE / "py.typed"):
        yield f"retrodec/{path.name}", path
    library = next(prefix.rglob(f"libretrodec.so.{VERSION}"), None)
    if library is None:
        sys.exit(f"retrodec: that build is not of version {VERSION}")
    yield "retrodec/lib/libretrodec.so", library
    # The bundle goes last: it is passed over if a plugin is newer, and pip keeps no dates.
    helpers = sorted(path for path in (prefix / "lib/retrodec").rglob("*") if path.is_file())
    for path in sorted(helpers, key=lambda path: path.name == "decoders.so"):
        yield f"retrodec/{path.relative_to(prefix)}", path
    yield f"{INFO}/LICENSE", PROJECT / "LICENSE"


def add_to_wheel(wheel: zipfile.ZipFile, name: str, data: bytes, is_program: bool = False) -> str:
    """Gives its line in RECORD."""
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFREG | (0o755 if is_program else 0o644)) << 16
    wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: Settings | None = None
) -> str:
    Path(metadata_directory, INFO).mkdir()
    Path(metadata_directory, INFO, "METADATA").write_text(METADATA)
    return INFO


def build_wheel(
    wheel_directory: str,
    config_settings: Settings | None = None,
    metadata_directory: str | None = None,
) -> str:
    target = Path(wheel_directory, f"{RELEASE}-{TAG}.whl")
    with tempfile.TemporaryDirectory(prefix="retrodec-") as scratch:
        files = list(wheel_files(install_product(Path(scratch), config_settings or {})))
        with zipfile.ZipFile(target, "w") as wheel:
            record = ""
            for name, path in files:
                record += add_to_wheel(wheel, name, path.read_bytes(), os.access(path, os.X_OK))
            record += add_to_wheel(wheel, f"{INFO}/METADATA", METADATA.encode())
            record += add_to_wheel(wheel, f"{INFO}/WHEEL", WHEEL.encode())
            add_to_wheel(wheel, f"{INFO}/RECORD", f"{record}{INFO}/RECORD,,\n".encode())
    return target.name


def build_sdist(sdist_directory: str, config_settings: Settings | None = None) -> str:
    target = Path(sdist_directory, f"{RELEASE}.tar.gz")
    with tempfile.TemporaryDirectory(prefix="retrodec-") as scratch:
        source = copy_sources(Path(scratch, RELEASE))
        (source / "PKG-INFO").write_text(METADATA)
        with tarfile.open(target, "w:gz", format=tarfile.PAX_FORMAT) as archive:
            archive.add(source, RELEASE)
    return target.name
