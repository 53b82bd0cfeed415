"""Whole runs on one kind of file, beside the program that people use for it."""
import random
import shutil
import wave
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image  # type: ignore[import]

from . import inputs
from .race import Contestant, race
from .rig import CORPUS, Command, Rig, output_of, read_manifest, require
from .row import Goal, Row, compare

SOUND_SIZE = 16_000_000
SMALL_SOUND_SIZES = (1000, 33_000)  # as in games
SMALL_SOUND_COUNT = 3000
LEVEL_SIZE = (8192, 2048)
FFMPEG = ["ffmpeg", "-nostdin", "-v", "error", "-i"]


class Duel:
    """retrodec and a peer on one file, with cp for the machine's limit."""

    def __init__(self, rig: Rig, source: Path, peer: Command, suffix: str,
                 our_options: Sequence[str] = (), output_options: Sequence[str] = ()):
        self.result = rig.scratch / f"peer{suffix}"
        self.folder = rig.output / source.name
        copy = rig.scratch / "copy"
        self.contestants = [Contestant(rig.decode(source, *our_options), [rig.output]),
                            Contestant([*peer, source, *output_options, self.result],
                                       [self.result]),
                            Contestant(["cp", source, copy], [copy])]
        for contestant in self.contestants:
            contestant.rehearse()

    def row(self, work: str, against: str, goal: Goal, rounds: int,
            is_headline: bool = False) -> Row:
        ours, theirs, copy = race(self.contestants, rounds)
        return compare(work, ours, f"`{against}`", theirs, goal, copy, is_headline)


def _frames(path: Path) -> bytes:
    with wave.open(str(path)) as sound:
        return bytes(sound.readframes(sound.getnframes()))


def _write_sound(rig: Rig, codec: int, data: bytes) -> Path:
    path = rig.scratch / "sound.voc"
    path.write_bytes(inputs.voc(codec, data))
    return path


def _require_same_sound(ours: Path, theirs: Path) -> None:
    """libsndfile takes a mu-law file's closing block for one more sample."""
    our_frames, their_frames = _frames(ours), _frames(theirs)
    require(len(our_frames) > 0 and our_frames in (their_frames, their_frames[:-2]),
            f"{ours} and {theirs} differ")


def _plain_adpcm4(data: bytes) -> bytes:
    level, step = data[0], 1
    samples = bytearray([level])
    for code in (nibble for byte in data[1:] for nibble in divmod(byte, 16)):
        is_negative, magnitude = divmod(code, 8)
        delta = magnitude * step + step // 2
        level = max(0, min(255, level - delta if is_negative else level + delta))
        samples.append(level)
        if magnitude == 0:
            step = max(step // 2, 1)
        elif magnitude >= 5:
            step = min(step * 2, 8)
    return bytes(samples)


def _pcm(rig: Rig) -> Row:
    source = _write_sound(rig, inputs.CODEC_PCM, inputs.sound_data("TUNE.VOC", SOUND_SIZE))
    duel = Duel(rig, source, ["sndfile-convert"], ".wav")
    _require_same_sound(duel.folder / "sound.wav", duel.result)
    return duel.row("VOC to WAV, 16 MB of 8-bit PCM", "sndfile-convert", Goal(2.5), 31, True)


def _mulaw(rig: Rig) -> Row:
    source = _write_sound(rig, inputs.CODEC_MULAW, inputs.sound_data("MULAW.VOC", SOUND_SIZE))
    duel = Duel(rig, source, ["sndfile-convert", "-pcm16"], ".wav")
    _require_same_sound(duel.folder / "sound.wav", duel.result)
    return duel.row("VOC to WAV, 16 MB of mu-law", "sndfile-convert -pcm16", Goal(1.3), 21)


def _adpcm(rig: Rig, data: bytes, work: str, is_headline: bool) -> Row:
    """ffmpeg's samples are not quite a Sound Blaster's, so only their number is compared."""
    source = _write_sound(rig, inputs.CODEC_ADPCM4, data)
    duel = Duel(rig, source, FFMPEG, ".wav", output_options=["-c:a", "pcm_u8"])
    frames = _frames(duel.folder / "sound.wav")
    require(frames.startswith(_plain_adpcm4(data[:200_000])), "the ADPCM samples are wrong")
    require(len(frames) == len(_frames(duel.result)), "ffmpeg gives another number of samples")
    return duel.row(work, "ffmpeg", Goal(4), 7, is_headline)


def _adpcm_sound(rig: Rig) -> Row:
    return _adpcm(rig, inputs.sound_data("ADPCM4.VOC", SOUND_SIZE),
                  "VOC to WAV, 16 MB of 4-bit ADPCM", True)


def _adpcm_noise(rig: Rig) -> Row:
    return _adpcm(rig, random.Random(0).randbytes(SOUND_SIZE), "The same, of random bytes", False)


def _rnc(rig: Rig) -> Row:
    if real := rig.find_samples("VSPR-0.DAT"):
        source, name = rig.bring(real[0]), "Theme Hospital's VSPR-0.DAT"
    else:
        source, name = rig.scratch / "sprites.rnc", "2 MB of made-up sprites"
        plain = inputs.sprite_like_bytes(2_000_000)
        source.write_bytes(output_of([rig.build / "bench/pack-rnc"], plain))
    duel = Duel(rig, source, ["ancient", "decompress"], ".bin", our_options=["--depth", "0"])
    unpacked = duel.result.read_bytes()
    require(any(path.read_bytes() == unpacked for path in duel.folder.iterdir()),
            "ancient unpacks the RNC stream to other bytes")
    return duel.row(f"RNC, {name}", "ancient decompress", Goal(3.5), 31, True)


def _implode(rig: Rig) -> Row:
    """An archive's entries are not written out, so this one is a sound, whose WAV is."""
    samples = inputs.sprite_like_bytes(SOUND_SIZE)[:SOUND_SIZE]
    plain = inputs.voc(inputs.CODEC_PCM, samples)
    source, folder = rig.scratch / "imploded.zip", rig.scratch / "unzipped"
    source.write_bytes(output_of([rig.build / "bench/pack-implode", "A.VOC"], plain))
    commands: dict[str, Command] = {"unzip": ["unzip", "-q", source, "-d", folder],
                                    "7z x": ["7z", "x", f"-o{folder}", source]}
    if shutil.which("deark"):
        commands["deark"] = ["deark", "-od", folder, source]
    us = Contestant(rig.decode(source), [rig.output])
    us.rehearse()
    require(_frames(rig.output / source.name / "A.VOC/sound.wav") == samples,
            "the imploded sound is wrong")
    peers = [Contestant(command, [folder], empty_folders=[folder]) for command in commands.values()]
    for name, peer in zip(commands, peers):
        peer.rehearse()
        require([path.read_bytes() for path in folder.iterdir()] == [plain],
                f"{name} unpacks the zip to other bytes")
    ours, *theirs = race([us, *peers], 11)
    name, fastest = min(zip(commands, theirs), key=lambda pair: pair[1].seconds)
    return compare("Zip, 16 MB of implode", ours, f"`{name}`, the fastest of {len(peers)}",
                   fastest, Goal(1))


def _write_level_picture(rig: Rig, level: Path, path: Path) -> bool:
    Contestant(rig.decode(level), [rig.output], statuses=(0, 1)).rehearse()
    for candidate in sorted(rig.output.rglob("*.png")):
        with Image.open(candidate) as picture:
            if picture.size == LEVEL_SIZE:
                picture.save(path)
                return True
    return False


def _colors(path: Path) -> bytes:
    with Image.open(path) as picture:
        return bytes(picture.convert("RGB").tobytes())


def _pcx(rig: Rig) -> Row:
    source = rig.scratch / "level.pcx"
    is_real = any(_write_level_picture(rig, level, source)
                  for level in rig.find_samples("LEVEL0.000"))
    require(is_real or _write_level_picture(rig, CORPUS / "jazz/LEVEL1.000", source),
            "the corpus has no level picture")
    duel = Duel(rig, source, FFMPEG, ".png")
    require(_colors(next(duel.folder.glob("*.png"))) == _colors(duel.result) == _colors(source),
            "the pictures differ")
    work = f"PCX to PNG, {'a real' if is_real else 'our own'} level of 8192x2048"
    return duel.row(work, "ffmpeg", Goal(10), 11, True)


def _many_small_sounds(rig: Rig) -> Row:
    folder, results, copy, names = (rig.scratch / name for name in ("voc", "wav", "cp", "names"))
    sources = inputs.write_small_sounds(folder, SMALL_SOUND_COUNT, *SMALL_SOUND_SIZES)
    names.write_text("".join(f"{path}\0{results / path.stem}.wav\0" for path in sources))
    contestants = [Contestant(rig.decode(folder, "-j2"), [rig.output]),
                   Contestant(["xargs", "-0", "-a", names, "-n2", "-P2", "sndfile-convert"],
                              [results], empty_folders=[results]),
                   Contestant(["cp", "-r", folder, copy], [copy])]
    for contestant in contestants:
        contestant.rehearse()
    require(len(read_manifest(rig.output)) == len(sources), "the manifest lacks files")
    for path in sources:
        _require_same_sound(rig.output / folder.name / path.name / "sound.wav",
                            results / f"{path.stem}.wav")
    ours, theirs, copying = race(contestants, 5)
    return compare(f"{SMALL_SOUND_COUNT:,} small VOC files", ours,
                   "`sndfile-convert` under `xargs -P2`", theirs, Goal(22), copying, True)


def _one_small_sound(rig: Rig) -> Row:
    source = _write_sound(rig, inputs.CODEC_PCM, inputs.sound_data("TUNE.VOC", 8000))
    duel = Duel(rig, source, ["sndfile-convert"], ".wav")
    _require_same_sound(duel.folder / "sound.wav", duel.result)
    return duel.row("One small VOC file, start to exit", "sndfile-convert",
                    Goal(at_most=2.2), 101)


def measure(rig: Rig) -> Iterator[Row]:
    for make_row in (_pcm, _mulaw, _adpcm_sound, _adpcm_noise, _rnc, _implode, _pcx,
                     _many_small_sounds, _one_small_sound):
        yield make_row(rig)
