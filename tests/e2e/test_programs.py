"""Packed programs under --carve, and as the stubs of self-extractors."""

import pytest
from support import CORPUS, decode, voc, write, zipped

PROGRAMS = ["LZEXE.EXE", "PKLITE.EXE", "EXEPACK.EXE", "DIET.EXE"]


def packed(name):
    return (CORPUS / "programs" / name).read_bytes()


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_image_and_the_overlay_are_carved_once(name):
    write("A.EXE", packed(name) + b"gap" + voc())
    run = decode("A.EXE", "--carve")
    sounds = {path: line["size"] for path, line in run.lines.items() if line["format"] == "voc"}
    assert run.status == 0
    assert sorted(sounds.values()) == [len(voc()), 97]
    assert all(path.startswith("A.EXE/unpacked.exe/carved/") for path in sounds)


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_self_extractor_is_an_archive(name):
    write("A.EXE", packed(name) + zipped({"TUNE.VOC": voc()}))
    formats = {path: line["format"] for path, line in decode("A.EXE").lines.items()}
    assert formats == {"A.EXE": "archive", "A.EXE/TUNE.VOC": "voc"}
