"""`retrodec check-plugin`."""

from pathlib import Path

import pytest
from support import BUILD, CORPUS, release_only, retrodec, voc, write

PLUGINS = BUILD / "tests/e2e/plugins"
FLAWED = PLUGINS / "flawed/flawed.so"
VOC = BUILD / "lib/retrodec/plugins/voc.so"


def check_flaw(letter):
    return retrodec("check-plugin", FLAWED, write("sample", f"FLAW{letter}".ljust(200)))


def test_a_plugin_that_keeps_the_rules_passes():
    run = check_flaw("-")
    assert (run.status, run.stdout.splitlines()[-1]) == (0, "sample: passed: flawed")


@pytest.mark.parametrize(
    "letter, finding",
    [
        ("w", "with 1-byte windows: the artifacts differ"),
        ("a", "with --limit memory=1: the decoder "),
        ("c", "cut to 5 bytes: the decoder "),
        ("m", "limit: it needs more than the 1024 bytes of memory that its format may use"),
    ],
)
def test_each_mistake_is_found(letter, finding):
    run = check_flaw(letter)
    assert run.status == 1
    assert f"sample: FAILED: {finding}" in run.stdout


@pytest.mark.skipif("avx2" not in Path("/proc/cpuinfo").read_text(), reason="no vector kernels")
def test_a_kernel_that_differs_from_the_portable_one_is_found():
    assert "without vector instructions: the artifacts differ" in check_flaw("v").stdout


@release_only
def test_the_file_is_vetted():
    run = retrodec("check-plugin", PLUGINS / "refused/refused-constructor.so", write("a", voc()))
    assert run.status == 1
    assert "refused-constructor.so: FAILED: " in run.stdout


@release_only
def test_the_plugin_runs_in_the_sandbox():
    run = retrodec("check-plugin", PLUGINS / "rogue/rogue.so", write("sample", "ROGUE clone"))
    assert run.status == 1
    assert "the sandbox stopped the decoder" in run.stdout


def test_a_sample_that_is_not_recognised_proves_nothing():
    run = retrodec("check-plugin", FLAWED, write("sound.voc", voc()))
    assert run.status == 1
    assert "sound.voc: FAILED: unknown" in run.stdout


def test_carving_rules_are_checked_too():
    run = retrodec("check-plugin", VOC, write("pack.dat", bytes(100) + voc(bytes(1000))))
    assert (run.status, run.stdout.splitlines()[-1]) == (0, "pack.dat: passed: carved")


def test_a_format_and_its_options_can_be_chosen():
    plugin = BUILD / "lib/retrodec/plugins/atari7800.so"
    check = ["check-plugin", plugin, CORPUS / "atari7800/sprites.gfx", "--format", "maria"]
    assert retrodec(*check, "--opt", "mode=160B").status == 0
    assert "bad-option" in retrodec(*check, "--opt", "mode=none").stdout


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        ([VOC], "at least one sample"),
        (["absent.so", "a.voc"], "absent.so: No such file"),
        ([VOC, "absent.voc"], "absent.voc: it cannot be opened"),
        ([VOC, "a.voc", "--format", "pcx"], 'no format "pcx"'),
        ([VOC, "a.voc", "--no-sandbox"], "not for this command"),
    ],
)
def test_wrong_usage(arguments, complaint):
    write("a.voc", voc())
    run = retrodec("check-plugin", *arguments)
    assert run.status == 2
    assert complaint in run.stderr
