"""ARJ and LHA, beside the fastest of the programs that unpack them."""
import shutil
from collections.abc import Iterator
from pathlib import Path

from . import inputs
from .race import Contestant, race
from .rig import Command, Rig, output_of, require
from .row import Goal, Row, compare

SIZE = 16_000_000
ENTRY = "sprites.bin"
ROUNDS = 11


def _holds_only(folder: Path, plain: bytes) -> bool:
    return [path.read_bytes() for path in folder.rglob(f"*{ENTRY}") if path.is_file()] == [plain]


def _row(rig: Rig, work: str, source: Path, plain: bytes, own_tool: Command) -> Row:
    """Every program checks the CRC and leaves the entry in a file."""
    folder = rig.scratch / "peer"
    commands: list[Command] = [own_tool, ["7z", "x", f"-o{folder}", source]]
    if shutil.which("deark"):  # Debian has none
        commands.append(["deark", "-od", folder, source])
    ours = Contestant(rig.decode(source, "--extract", "--depth", "0"), [rig.output])
    ours.rehearse()
    require(_holds_only(rig.output, plain), f"retrodec unpacks {source.name} to other bytes")
    peers = [Contestant(command, [folder], empty_folders=[folder]) for command in commands]
    for peer in peers:
        peer.rehearse()
        require(_holds_only(folder, plain), f"{peer.command[0]} unpacks {source.name} otherwise")
    our_cost, *costs = race([ours, *peers], ROUNDS)
    cost, fastest = min(zip(costs, peers), key=lambda result: result[0].seconds)
    return compare(work, our_cost, f"`{fastest.command[0]}`, the fastest of {len(peers)}", cost,
                   Goal(1))


def measure(rig: Rig) -> Iterator[Row]:
    plain = inputs.sprite_like_bytes(SIZE)
    loose, arj, lha, folder = (rig.scratch / name for name in (ENTRY, "a.arj", "a.lzh", "peer"))
    loose.write_bytes(plain)
    output_of(["arj", "a", "-e", "-i", arj, loose])
    lha.write_bytes(output_of([rig.build / "bench/pack-lha", ENTRY], plain))
    yield _row(rig, "ARJ, 16 MB of made-up sprites", arj, plain,
               ["arj", "e", "-i", "-y", arj, f"{folder}/"])
    yield _row(rig, "LHA with lh5, the same", lha, plain, ["lhasa", f"xqw={folder}", lha])
