"""Small files go to a worker together, and nothing that a user sees may show it."""

import os
from pathlib import Path

import pytest
from support import (
    LEAST_FILE_LIMIT, ROGUE, decode, files_in, files_up_to, release_only, samples_in, voc, write,
    zipped,
)

pytestmark = release_only
TIGHT = ["--limit", "time=1", "--limit", "output=4M", "--limit", "artifacts=50"]
COUNT = 80
ODD_ONE = "in/040x"  # in the midst of a full convoy


def sound(number):
    return f"sound number {number}".encode() * (1 + number)


def write_sounds():
    for number in range(COUNT):
        write(f"in/{number:03}.voc", voc(sound(number)))


def decode_among_sounds(*arguments, **options):
    write_sounds()
    run = decode("in", "-j1", *ROGUE, *TIGHT, *arguments, **options)
    for number in range(COUNT):
        assert run.lines[f"in/{number:03}.voc"]["status"] == "ok"
        assert samples_in(f"out/in/{number:03}.voc") == sound(number)
    return run


def stack_places(*arguments, **options):
    """A job of a convoy lies at another depth of its worker's stack than one that came alone."""
    for number in range(COUNT):
        write(f"in/{number:03}", f"ROGUE stack {number}")
    decode("in", "-j1", *ROGUE, *arguments, **options)
    return [Path(f"out/in/{number:03}/result.txt").read_text() for number in range(COUNT)]


@pytest.mark.parametrize("cache", [False, True])
def test_most_small_files_go_in_convoys(cache):
    places = stack_places(cache=cache)
    assert places.count(places[0]) < COUNT / 10


def test_isolated_files_never_do():
    assert len(set(stack_places("--isolate", "file"))) == 1


@pytest.mark.parametrize(
    "deed, kind",
    [
        ("crash", "crash"),
        ("exit", "crash"),
        ("socket", "crash"),
        ("name ../x", "crash"),
        ("spin", "timeout"),
        ("arena", "limit"),
        ("flood", "limit"),
        ("scatter", "limit"),
    ],
)
def test_a_misdeed_is_blamed_on_its_own_file(deed, kind):
    write(ODD_ONE, f"ROGUE {deed}")
    line = decode_among_sounds().lines[ODD_ONE]
    assert (line["status"], line["format"], line["error"]["kind"]) == ("failed", "rogue", kind)
    assert sorted(files_in(f"out/{ODD_ONE}")) == sorted(line["artifacts"])


def test_a_file_still_gets_its_companion():
    write(ODD_ONE, "ROGUE companion 007.voc")
    decode_among_sounds()
    assert files_in(f"out/{ODD_ONE}") == {"copy.bin": voc(sound(7))}


def test_a_result_may_be_larger_than_a_convoy_holds():
    write(ODD_ONE, "ROGUE large")
    decode_among_sounds()
    assert files_in(f"out/{ODD_ONE}") == {"large.bin": b"x" * (1 << 20)}


def test_what_is_no_plain_file_is_not_read_ahead():
    write("in/050x/inner.voc", voc(b"inner"))
    os.mkfifo(ODD_ONE)
    os.symlink("nowhere", "in/060x")
    lines = decode_among_sounds().lines
    assert "named pipe" in lines[ODD_ONE]["error"]["message"]
    assert "broken link" in lines["in/060x"]["error"]["message"]
    assert samples_in("out/in/050x/inner.voc") == b"inner"


@pytest.mark.parametrize(
    "way",
    [["-j3"], ["--carve"], ["--exclude", "0[2-5]3.voc"], ["--shard", "1/2"], ["--depth", "1"]],
)
def test_the_results_are_those_of_files_that_go_alone(way):
    write_sounds()
    write("in/030x", voc(b"first") + b"between" + voc(b"second"))
    write("in/050x", "")
    write("in/060x", zipped({f"{number}.voc": voc(sound(number)) for number in range(COUNT)}))
    for out, more in ("alone", ["--isolate", "file"]), ("out", []):
        decode("in", "-j1", *way, *more, out=out)
    assert files_in("out") == files_in("alone")
    manifests = [sorted(next(Path(out).glob("manifest*")).open()) for out in ("out", "alone")]
    assert manifests[0] == manifests[1]
    assert len(manifests[0]) > COUNT / 4


def test_the_cache_keeps_each_result_under_its_own_file():
    decode_among_sounds(cache=True)
    write("in/040x", voc(b"new"))
    lines = decode_among_sounds(cache=True).lines
    assert [path for path, line in lines.items() if not line["cached"]] == ["in/040x"]


def test_a_lost_manifest_ends_a_convoy_too():
    for number in range(1700):
        write(f"in/{number:0250}", voc())
    run = decode("in", "-j1", preexec_fn=files_up_to(LEAST_FILE_LIMIT))
    assert run.status == 2 and "cannot write the manifest" in run.stderr
    assert len(os.listdir("out/in")) == len(run.lines) + 1
