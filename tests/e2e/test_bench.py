"""`retrodec bench`. Only what it says is checked, never how fast anything is."""

import json

from support import decode, files_in, retrodec, voc, write


def test_it_times_the_work_that_decode_does():
    size = write("a.voc", voc(bytes(5000))).stat().st_size
    decode("a.voc")
    written = sum(len(data) for data in files_in("out").values())
    run = retrodec("bench", "a.voc", "--json")
    line = json.loads(run.stdout)
    assert run.status == 0
    assert (line["name"], line["format"]) == ("a.voc", "voc")
    assert (line["size"], line["output_size"]) == (size, written)
    assert line["sandboxed_mb_s"] > 0 and line["in_process_mb_s"] > 0


def test_only_undamaged_files_are_timed():
    write("good\x1b.voc", voc())
    write("cut.voc", voc(bytes(5000))[:100])
    write("notes.txt", "hello")
    run = retrodec("bench", "cut.voc", "notes.txt", "absent", "good\x1b.voc")
    assert run.status == 1
    assert [line.split()[-1] for line in run.stdout.splitlines()] == ["file", "good\\x1b.voc"]
    assert "cut.voc: not timed" in run.stderr
    assert "notes.txt: not timed: no format recognises it" in run.stderr
    assert "absent: not timed: it cannot be opened" in run.stderr


def test_wrong_usage():
    write("a.voc", voc())
    assert retrodec("bench").status == 2
    assert retrodec("bench", "a.voc", "--format", "nothing").status == 2
