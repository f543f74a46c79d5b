"""Count the n that a(n) divides: for each score s, tables over (score so far, n mod s)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrabblomics.automata.digits import DigitGraph

_LIMB_BITS = 48
_SECONDS_PER_CELL = 0.5e-9
_SECONDS_PER_EDGE = 4e-6

#: By node: counts indexed by score so far (within the node's band), limb and residue.
_Tables = dict[int, NDArray[Any]]
_Bands = list[dict[int, range]]


@dataclass(frozen=True)
class ResidueCount:
    """Called with some scores, counts the n in the graph's range that have one and are multiples of it.

    Prefixes are counted downwards and endings upwards, to meet in the middle: each half then has counts
    of half the length, which mostly fit a machine word.
    """

    graph: DigitGraph

    def __call__(self, scores: list[int]) -> int:
        return sum(self._multiples(score) for score in scores if score)

    def cost(self, scores: list[int]) -> tuple[float, int]:
        """Estimated seconds on one core, and bytes a process."""
        sample = scores[:: -max(1, len(scores) // 12)]
        limbs = 1 + len(self.graph.nodes) // 48
        seconds, size = 0.0, 0
        for score in sample:
            for bands in self._bands(score):
                cells = score * limbs * sum(map(len, bands.values()))
                seconds += 10 * (cells * _SECONDS_PER_CELL + len(bands) * _SECONDS_PER_EDGE)
                size = max(size, 6 * 8 * cells)
        return seconds * len(scores) / max(1, len(sample)), size

    def _bands(self, modulus: int) -> _Bands:
        """For each node, the scores so far that can occur and can still end at the modulus."""
        bands: _Bands = []
        for before, after in zip(self.graph.before, self.graph.after, strict=True):
            limits = (
                (
                    node,
                    range(max(least, modulus - after[node][1]), min(greatest, modulus - after[node][0]) + 1),
                )
                for node, (least, greatest) in before.items()
            )
            bands.append({node: band for node, band in limits if band})
        return bands

    def _multiples(self, modulus: int) -> int:
        bands, seeds = self._bands(modulus), self.graph.seeds
        if not bands[0]:
            return 0
        middle = len(bands) // 2
        count = 0
        endings = {0: np.zeros((1, 1, modulus), dtype=np.uint32)}
        endings[0][0, 0, 0] = 1
        for level in range(middle):
            for first, node, score in seeds[level]:
                if score in bands[level].get(node, ()):
                    limbs = endings[node][score - bands[level][node].start, :, first % modulus].tolist()
                    count += sum(limb << _LIMB_BITS * at for at, limb in enumerate(limbs))
            endings = self._cross(endings, bands, level + 1, modulus, downwards=False)
        prefixes = _zeros(bands[-1], 1, modulus, np.uint32)
        for level in reversed(range(middle, len(bands))):
            for first, node, score in seeds[level]:
                if score in bands[level].get(node, ()):
                    prefixes[node][score - bands[level][node].start, 0, first % modulus] += 1
            if level > middle:
                prefixes = self._cross(prefixes, bands, level, modulus, downwards=True)
        return count + sum(_dot(prefixes[node], endings[node]) for node in prefixes)

    def _cross(self, tables: _Tables, bands: _Bands, level: int, modulus: int, downwards: bool) -> _Tables:
        """Carry the counts across the digit between ``level`` and the level under it."""
        upper, lower = bands[level], bands[level - 1]
        tables, limbs, word = _with_headroom(tables, factor=10 * len(upper) + 1)
        result = _zeros(lower if downwards else upper, limbs, modulus, word)
        # With the residues written twice, a cyclic shift is a plain slice.
        doubled: _Tables = {
            node: np.concatenate([table, table], axis=2, dtype=word) for node, table in tables.items()
        }
        unit = pow(10, level - 1, modulus)
        for node, band in upper.items():
            for digit, (score, child) in enumerate(self.graph.nodes[level][node]):
                if child not in lower:
                    continue
                offset = lower[child].start - score
                low, high = max(band.start, offset), min(band.stop, lower[child].stop - score)
                if low >= high:
                    continue
                above, under = slice(low - band.start, high - band.start), slice(low - offset, high - offset)
                shift = (-digit if downwards else digit) * unit % modulus
                if downwards:
                    target, source = result[child][under], doubled[node][above]
                else:
                    target, source = result[node][above], doubled[child][under]
                target += source[:, :, shift : shift + modulus]
        return result


def _zeros(bands: dict[int, range], limbs: int, modulus: int, word: type) -> _Tables:
    return {node: np.zeros((len(band), limbs, modulus), dtype=word) for node, band in bands.items()}


def _with_headroom(tables: _Tables, factor: int) -> tuple[_Tables, int, type]:
    """The same counts, in as many limbs and as wide a word as adding ``factor`` of them needs."""
    peak = max((int(table.max()) for table in tables.values()), default=0)
    limbs = max((table.shape[1] for table in tables.values()), default=1)
    if (peak + 1) * factor < 2**64:
        return tables, limbs, np.uint32 if limbs == 1 and (peak + 1) * factor < 2**32 else np.uint64
    grow = any((table[:, -1] >> _LIMB_BITS).any() for table in tables.values())
    carried = {}
    for node, table in tables.items():
        carried[node] = np.pad(table & (2**_LIMB_BITS - 1), ((0, 0), (0, int(grow)), (0, 0)))
        carried[node][:, 1:] += table[:, : limbs + grow - 1] >> _LIMB_BITS
    return carried, limbs + grow, np.uint64


def _dot(one: NDArray[Any], other: NDArray[Any]) -> int:
    """The exact sum of the products of two tables, from 16-bit pieces whose products cannot overflow."""

    def pieces(table: NDArray[Any]) -> list[tuple[int, NDArray[Any]]]:
        limbs = [table[:, at].astype(np.uint64).ravel() for at in range(table.shape[1])]
        return [
            (_LIMB_BITS * at + bit, (limb >> bit) & 0xFFFF)
            for at, limb in enumerate(limbs)
            for bit in range(0, int(limb.max()).bit_length(), 16)
        ]

    others = pieces(other)
    return sum(int(np.dot(x, y)) << (x_bit + y_bit) for x_bit, x in pieces(one) for y_bit, y in others)
