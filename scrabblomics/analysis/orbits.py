"""Where n goes under n -> a(n) -> a(a(n)) -> ..."""

import threading
from collections.abc import Container, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrabblomics.automata.machine import Ints
from scrabblomics.automata.scoring import Scoring

if TYPE_CHECKING:
    import networkx


class Fate(NamedTuple):
    #: Steps until the orbit is on a cycle.
    height: int
    #: The least member of that cycle.
    attractor: int


class Fates(NamedTuple):
    """The same for many numbers. Where an orbit is ``lost`` from the names, the rest means nothing."""

    heights: Ints
    attractors: Ints
    lost: NDArray[np.bool_]

    def ends(self) -> list[int | None]:
        """The attractors, with None where there is none."""
        return [None if lost else end for end, lost in zip(self.attractors.tolist(), self.lost, strict=True)]


def orbit_of(scoring: Scoring, n: int) -> list[int]:
    """n, a(n), ... until the next would repeat, or up to the first that has no name."""
    scoring.spelling.check(n)
    seen: dict[int, None] = {}
    while n not in seen:
        seen[n] = None
        if scoring.spelling.has_name(n):
            n = scoring.score(n)
    return list(seen)


def iteration_graph(scoring: Scoring, seeds: Iterable[int], ends: Container[int] = ()) -> "networkx.DiGraph":
    """The edges n -> a(n) on the orbits of the seeds. One of ``ends``, or without a name, has no edge out."""
    import networkx

    graph = networkx.DiGraph()
    fresh = sorted(set(seeds))
    while fresh:
        graph.add_nodes_from(fresh)
        named = [n for n in fresh if n not in ends and scoring.spelling.has_name(n)]
        scores = scoring.scores_of(np.array(named, dtype=np.int64)).tolist()
        fresh = sorted({score for score in scores if score not in graph})
        graph.add_edges_from(zip(named, scores, strict=True))
    return graph


class Orbits:
    """Remembers the fate of the scores that it has met, and the cycles among them."""

    def __init__(self, scoring: Scoring):
        self._scoring = scoring
        #: None where the orbit leaves the names.
        self._fates: dict[int, Fate | None] = {}
        self._cycles: list[list[int]] = []
        self._lock = threading.Lock()

    def cycles(self, seeds: Iterable[int]) -> list[list[int]]:
        """The cycles that the seeds and earlier questions led to, each from its least member, sorted."""
        scores = np.fromiter(seeds, dtype=np.int64)
        for _ in range(2):  # two steps on, far fewer numbers remain to be put in a graph
            scores = np.unique(scores)
            scores = self._scoring.scores_of(scores[self._scoring.have_names(scores)])
        self._learn(scores.tolist())
        return sorted(self._cycles)

    def fates(self, numbers: NDArray[Any], scores: Ints) -> Fates:
        """The fates of numbers that have these scores."""
        distinct, positions = np.unique(scores, return_inverse=True)
        self._learn(distinct.tolist())
        known = map(self._fates.__getitem__, distinct.tolist())
        rows = [(fate.height + 1, fate.attractor, 0) if fate else (0, 0, 1) for fate in known]
        heights, attractors, lost = np.array(rows, dtype=np.int64).reshape(-1, 3)[positions].T
        # A number on a cycle lies on the orbit of its own score, so it has been met by now.
        heights[np.isin(numbers, [n for cycle in self._cycles for n in cycle])] = 0
        return Fates(heights, attractors, lost == 1)

    def fates_of_scores(self, scores: Ints) -> Fates:
        """The fates of scores, which need not have names."""
        named = self._scoring.have_names(scores)
        heights, attractors = np.zeros((2, len(scores)), dtype=np.int64)
        lost = ~named
        found = self.fates(scores[named], self._scoring.scores_of(scores[named]))
        heights[named], attractors[named], lost[named] = found
        return Fates(heights, attractors, lost)

    def _learn(self, seeds: list[int]) -> None:
        with self._lock:
            if all(map(self._fates.__contains__, seeds)):
                return
            import networkx

            graph, learnt, cycles = iteration_graph(self._scoring, seeds, self._fates), {}, []
            for cycle in list(networkx.simple_cycles(graph)):
                at = cycle.index(min(cycle))
                cycles.append(cycle[at:] + cycle[:at])
                learnt.update(dict.fromkeys(cycle, Fate(0, cycle[at])))
                graph.remove_edges_from(list(graph.out_edges(cycle)))
            fates: dict[int, Fate | None] = dict(learnt)
            for n in reversed(list(networkx.topological_sort(graph))):
                fates.setdefault(n, self._fates.get(n))
                for score in graph.successors(n):
                    fates[n] = (fate := fates[score]) and Fate(fate.height + 1, fate.attractor)
            self._cycles += cycles
            self._fates.update(fates)
