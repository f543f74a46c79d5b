"""The proof that only finitely many n have a(n) >= n, and the cycles that follow from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from scrabblomics.automata.core import Engine
from scrabblomics.spelling.grammar import BASE
from scrabblomics.support.integers import groups_of

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True)
class Growth:
    """A number of k groups scores at most ``k * (group + scale_word * d)``, if k has d base-1000 digits."""

    group: int
    scale_word: int

    def bound(self, groups: int) -> int:
        return groups * (self.group + self.scale_word * len(groups_of(groups)))


@dataclass(frozen=True)
class Proof:
    #: For 1, 2, ... groups: the greatest score, and the least n that has it.
    greatest: list[tuple[int, int]]
    #: For more groups, either the bound for unbounded names or the greatest score of any name.
    growth: Growth | None
    greatest_of_all: int | None
    #: a(n) < n for every n of more groups than this, ...
    groups: int
    #: ... and so for every n above this, the greatest score of the others.
    bound: int
    #: Every n with a(n) >= n.
    candidates: list[int]


def prove(engine: Engine) -> Proof:
    """Bound the n with a(n) >= n from the table in use. The engine must be exact."""
    first, limit = engine.spelling.first, engine.spelling.limit
    passes = engine.passes(limit or BASE)
    growth = greatest_of_all = None
    if limit is None:
        assert engine.beyond
        growth = Growth(engine.beyond.group_bound, engine.beyond.scale_word_bound)
        # From k to k + 1 the bound at most quadruples, so once below 1000^(k-1) it stays below.
        listed = next(k for k in count(2) if growth.bound(k) < BASE ** (k - 1))
    else:
        greatest_of_all = passes.greatest.within(first, limit)
        listed = next(k for k in count(1) if greatest_of_all < BASE**k or limit <= BASE**k)
    greatest = []
    for k in range(1, listed + 1):
        start, stop = (BASE ** (k - 1) if k > 1 else first), min(BASE**k, limit or BASE**k)
        top = passes.greatest.within(start, stop)
        greatest.append((top, passes.greatest.find(top, start, stop) or start))
    groups = max(k for k, (top, _) in enumerate(greatest, 1) if k == 1 or top >= BASE ** (k - 1))
    bound = max(top for top, _ in greatest[:groups])
    stop = max(first, min(bound + 1, limit or bound + 1))
    candidates = first + np.flatnonzero(engine.values(first, stop) >= np.arange(first, stop))
    return Proof(greatest, growth, greatest_of_all, groups, bound, candidates.tolist())


def iteration_graph(engine: Engine, seeds: Iterable[int]) -> "networkx.DiGraph":
    """The edges n -> a(n) on the orbits of the seeds. A number without a name has no edge out."""
    import networkx

    graph = networkx.DiGraph()
    fresh = sorted(set(seeds))
    while fresh:
        graph.add_nodes_from(fresh)
        named = list(filter(engine.spelling.has_name, fresh))
        scores = engine.scores_of(np.array(named, dtype=np.int64)).tolist()
        fresh = sorted({score for score in scores if score not in graph})
        graph.add_edges_from(zip(named, scores, strict=True))
    return graph


def cycles_reached(engine: Engine, seeds: Iterable[int]) -> list[list[int]]:
    """The cycles that the seeds fall into, each in orbit order from its least member, sorted."""
    import networkx

    scores = np.fromiter(seeds, dtype=np.int64)
    # Two steps on, far fewer numbers remain to be put in a graph.
    for _ in range(2):
        scores = np.unique(scores)
        scores = engine.scores_of(scores[engine.have_names(scores)])
    graph = iteration_graph(engine, scores.tolist())
    cycles = []
    for members in networkx.strongly_connected_components(graph):
        cycle = [min(members)]
        if len(members) > 1 or graph.has_edge(cycle[0], cycle[0]):
            while len(cycle) < len(members):
                cycle.extend(graph.successors(cycle[-1]))
            cycles.append(cycle)
    return sorted(cycles)
