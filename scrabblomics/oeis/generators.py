"""The catalog entries that have a generator in place of a formula."""

from collections.abc import Iterator
from itertools import count

from scrabblomics.scorer import Scorer


def _paths_to_four(a: Scorer) -> Iterator[int]:
    for k in count(1):
        yield (step := a(k))
        while step != 4:
            yield (step := a(step))


def _above_all_scores(a: Scorer) -> Iterator[int]:
    total = 0
    while True:
        yield (term := next(k for k in count(total + 1) if k > total + a(k)))
        total += a(term)


#: For definitions that carry more from one term to the next than the term itself.
GENERATORS = {"paths to four": _paths_to_four, "above all scores": _above_all_scores}
