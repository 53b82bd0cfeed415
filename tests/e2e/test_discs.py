"""A CUE sheet is tiny, and all that it gives comes from its companions."""

import wave

from support import decode, write

SECTOR = 2352


def test_each_of_99_tracks_may_have_its_own_file():
    numbers = range(1, 100)
    for n in numbers:
        write(f"cd/Track {n}.bin", bytes([n]) * SECTOR)
    write("cd/disc.cue", "".join(
        f'FILE "Track {n}.bin" BINARY\nTRACK {n:02} AUDIO\nINDEX 01 00:00:00\n' for n in numbers))
    assert decode("cd/disc.cue").lines["disc.cue"]["status"] == "ok"
    for n in numbers:
        with wave.open(f"out/disc.cue/track{n:02}.wav") as sound:
            assert sound.readframes(SECTOR) == bytes([n]) * SECTOR
