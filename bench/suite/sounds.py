"""ADPCM WAV to PCM WAV, beside ffmpeg."""
import array
import subprocess
import wave
from collections.abc import Iterator
from pathlib import Path

from .peers import FFMPEG
from .race import Contestant, race
from .rig import CORPUS, Rig, require
from .row import Goal, Row, compare

MINUTES = 5
CODECS = {"adpcm_ima_wav": "IMA", "adpcm_ms": "Microsoft"}
LAYOUTS = {1: "mono", 2: "stereo"}
# ffmpeg rounds both codecs in its own way, so the samples only come close.
TOLERANCE = 1024


def _encode(target: Path, codec: str, channels: int) -> None:
    """Our tune, over and over, at 44,100 Hz."""
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", "-stream_loop", "-1", "-f", "u8",
                    "-ar", "11025", "-i", str(CORPUS / "sounds/TUNE.RAW"), "-t", str(60 * MINUTES),
                    "-ar", "44100", "-ac", str(channels), "-c:a", codec, str(target)], check=True)


def _opening(path: Path) -> tuple[int, "array.array[int]"]:
    with wave.open(str(path)) as sound:
        return sound.getnframes(), array.array("h", sound.readframes(sound.getframerate()))


def _against_ffmpeg(rig: Rig, work: str, source: Path) -> Row:
    target = rig.scratch / "peer.wav"
    ours = Contestant(rig.decode(source), [rig.output])
    theirs = Contestant([*FFMPEG, source, target], [target])
    ours.rehearse()
    frames, samples = _opening(next(rig.output.rglob("sound.wav")))
    theirs.rehearse()
    their_frames, their_samples = _opening(target)
    require(frames == their_frames
            and all(abs(a - b) <= TOLERANCE for a, b in zip(samples, their_samples)),
            f"ffmpeg gives another sound for {work}")
    our_cost, their_cost = race([ours, theirs], 5)
    return compare(work, our_cost, "`ffmpeg`", their_cost, Goal(2))


def measure(rig: Rig) -> Iterator[Row]:
    source = rig.scratch / "adpcm.wav"
    for codec, name in CODECS.items():
        for channels, layout in LAYOUTS.items():
            _encode(source, codec, channels)
            yield _against_ffmpeg(rig, f"{name} ADPCM WAV, {MINUTES} minutes of {layout}", source)
