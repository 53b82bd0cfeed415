#!/usr/bin/python3
"""Fits the weights of the search for tiles, and prints decoders/consoles/roms/weights.h.

usage: fit_tile_weights.py TRUTH.json ROMS, as for score_tile_regions.py. It needs NumPy.

The clues are those of decoders/consoles/roms/clues.c, in the Game Boy's layout.
"""
import sys
from pathlib import Path
from typing import Any

import numpy as np
import tile_truth
from numpy.typing import NDArray
from tile_truth import TILE

Array = NDArray[Any]

POINTS = 32  # for one unit of log odds
FIT_EMPHASIS = 2.5
RIDGE = 10
STEPS = 7  # of Newton's method
TILES_A_ROM = 250
RUN = 4  # tiles that are judged together
ART = {"ROW": 7, "LINK": 10, "MIX": 9, "REACH": 6, "RUN": 1, "ECHO": 1}
FIT = {"LINK": 10, "MIX": 9, "TOP": 3, "BOTTOM": 3}
ONES = np.array([bin(byte).count("1") for byte in range(256)])


def first_true(conditions: list[Array], otherwise: Any = 0) -> Array:
    return np.select(conditions, list(range(len(conditions))), len(conditions) + otherwise)


def is_flat(row: Array) -> Array:
    return np.asarray((row == 0) | (row == 0xFF))


def edges(row: Array) -> Array:
    return np.asarray((row ^ row >> 1) & 0x7F)


def plain_pairs(a: Array, b: Array) -> list[Array]:
    return [(a == b) & is_flat(a), a == b, is_flat(a) & is_flat(b), is_flat(a) | is_flat(b)]


def links(a: Array, b: Array) -> Array:
    near = (edges(a) | edges(a) << 1) & (edges(b) | edges(b) << 1)
    return first_true(plain_pairs(a, b) + [(a ^ b) & ~near == 0, abs(a - b) <= 2],
                      np.minimum(ONES[a ^ b], 4) - 1)


def mixes(a: Array, b: Array) -> Array:
    return first_true(plain_pairs(a, b) + [b == a + 1, a ^ b == 0xFF, (a & b == a) | (a & b == b),
                                           (a & b == 0) | (a | b == 0xFF)])


def clues(image: Array, offsets: Array, kinds: dict[str, int]) -> Array:
    """How often each clue occurs in the tile at each offset."""
    def tile(shift: int) -> Array:
        return np.asarray(image[offsets[..., None] + np.arange(shift, shift + TILE)])

    rows = tile(0)
    low, high, drawn = rows[..., 0::2], rows[..., 1::2], ~is_flat(rows)
    used = np.bitwise_or.reduce(rows * drawn, axis=-1, keepdims=True)
    margins = first_true([(low | high) == 0, is_flat(low) & is_flat(high)])
    found = {
        "ROW": first_true([rows == 0, rows == 0xFF], np.minimum(ONES[edges(rows)], 5) - 1),
        "LINK": links(rows[..., :-2], rows[..., 2:]),
        "MIX": mixes(low, high),
        "REACH": first_true([used == 0, used < 0x10, used < 0x40, used < 0x80, used & 7 == 0]),
        "RUN": first_true([drawn & (rows == tile(1)) & (rows == tile(2)) & (rows == tile(3))]),
        "ECHO": first_true([drawn & (rows == tile(TILE))]),
        "TOP": margins[..., :1],
        "BOTTOM": margins[..., -1:],
    }
    counts = [(found[name] == kind).sum(-1) for name in kinds for kind in range(kinds[name])]
    return np.asarray(np.stack(counts, -1), float)


def examples(rom: tile_truth.Rom, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """The clues of known tiles, of runs of other bytes, and of runs of tiles at each shift."""
    image = np.frombuffer(rom.image(), np.uint8).astype(np.int16)
    run = TILE * np.arange(RUN)

    def pick(offsets: Array, most: int) -> Array:
        offsets = offsets[(offsets >= TILE) & (offsets < len(image) - TILE * (RUN + 2))]
        is_varied = np.ptp(image[offsets[:, None] + np.arange(TILE)], axis=1) > 0
        return np.asarray(rng.permutation(offsets[is_varied])[:most])

    starts = np.concatenate([np.arange(start, end - TILE + 1, TILE) for start, end in rom.ranges])
    tiles = pick(starts, TILES_A_ROM)
    runs = tiles[np.isin(tiles[:, None] + run, starts).all(1)]
    others = np.arange(0, len(image), TILE + 1)
    for start, end in rom.ranges:
        others = others[(others + TILE <= start) | (others >= end)]
    shifted = runs[:, None, None] + np.arange(-TILE // 2, TILE // 2)[:, None] + run
    return (clues(image, tiles, ART), clues(image, pick(others, 3000)[:, None] + run, ART),
            clues(image, shifted, FIT).sum(2))


def regress(tiles: Array, others: Array) -> Array:
    """Logistic regression in which both sides weigh the same."""
    x = np.vstack([tiles, others])
    is_tile = np.arange(len(x)) < len(tiles)
    share = np.where(is_tile, len(others) / len(tiles), 1)
    weights = np.zeros(x.shape[1])
    for _ in range(STEPS):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (share * p * (1 - p))) @ x + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, x.T @ (share * (p - is_tile)) + RIDGE * weights)
    return weights


def fit_art(tiles: Array, others: Array) -> Array:
    """A trace misses most tiles, so runs that look like tiles are dropped from the others."""
    weights = regress(tiles, others[:, 0])
    for _ in range(2):
        weights = regress(tiles, others[others.mean(1) @ weights < 0.5, 0])
    return weights


def fit_shifts(runs: Array) -> Array:
    """Softmax regression that picks the middle one of the 16 shifts."""
    runs = runs - runs.mean(1, keepdims=True)
    x = runs.reshape(-1, runs.shape[2])
    weights = np.zeros(x.shape[1])
    for _ in range(STEPS):
        p = np.exp(runs @ weights)
        p /= p.sum(1, keepdims=True)
        means = np.einsum("ns,nsc->nc", p, runs)
        curvature = (x.T * p.ravel()) @ x - means.T @ means + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, (means - runs[:, TILE // 2]).sum(0) + RIDGE * weights)
    return weights


def print_tables(prefix: str, kinds: dict[str, int], weights: Array) -> None:
    points = iter(np.round(POINTS * weights).astype(int))
    for name, count in kinds.items():
        values = ", ".join(str(next(points)) for _ in range(count))
        shape, value = (f"[{count}]", f"{{{values}}}") if count > 1 else ("", values)
        print(f"static const int16_t {prefix}_{name.lower()}{shape} = {value};")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    rng = np.random.default_rng(1)
    roms = tile_truth.load(Path(sys.argv[1]), Path(sys.argv[2]))
    tiles, others, runs = map(np.concatenate, zip(*(examples(rom, rng) for rom in roms
                                                    if rom.is_fitted)))
    print("/* The points for each class of clues.c, from tests/samples/fit_tile_weights.py. */")
    print("#ifndef DECODERS_ROMS_WEIGHTS_H\n#define DECODERS_ROMS_WEIGHTS_H\n")
    print("#include <stdint.h>\n")
    print_tables("art", ART, fit_art(tiles, others))
    print()
    print_tables("fit", FIT, FIT_EMPHASIS * fit_shifts(runs))
    print("\n#endif")


if __name__ == "__main__":
    main()
