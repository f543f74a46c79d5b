"""A set of scores is an int whose bit s is set for each score s in it."""

import numpy as np

from scrabblomics.automata.automaton import Ints


def members(score_set: int) -> Ints:
    """The scores in the set, in increasing order.

    >>> members(0b101100).tolist()
    [2, 3, 5]
    """
    packed = np.frombuffer(score_set.to_bytes(score_set.bit_length() // 8 + 1, "little"), dtype=np.uint8)
    return np.flatnonzero(np.unpackbits(packed, bitorder="little")).astype(np.int64, copy=False)


def set_of(scores: Ints) -> int:
    """The set that has these scores."""
    flags = np.zeros(int(scores.max(initial=0)) + 1, dtype=np.uint8)
    flags[scores] = 1
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
