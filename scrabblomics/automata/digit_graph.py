"""A machine that never guesses, over a range, read a decimal digit at a time.

A row's 1000 edges become three levels of ten-way nodes, and nodes that act alike are merged. In English
some 60 edges a place remain, which is what makes tables over (score, residue) affordable.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scrabblomics.automata.machine import NO_EDGE, Machine, Span

#: For each digit, its score and the node one level down.
Node = tuple[tuple[int, int], ...]


class Seed(NamedTuple):
    """The numbers ``first <= n < first + 10**level``, whose common digits lead to a node with a score."""

    first: int
    node: int
    score: int


@dataclass(frozen=True)
class DigitGraph:
    """Everything is indexed by level: how many digits are still to come."""

    nodes: list[list[Node]]
    seeds: list[list[Seed]]
    #: For the nodes that the range reaches, the least and greatest score before them and after them.
    before: list[dict[int, tuple[int, int]]]
    after: list[list[tuple[int, int]]]


def digit_graph(machine: Machine, start: int, stop: int) -> DigitGraph:
    spans = list(machine.spans(start, stop))
    builder = _Builder(machine)
    states: list[set[int]] = [set() for _ in range(max(span.place for span in spans) + 1)]
    for span in spans:
        states[span.place].add(span.paths[0][0])
    for place in reversed(range(1, len(states))):
        states[place - 1].update(*(machine.row(place, state).reached for state in states[place]))
    for place, entering in enumerate(states):
        builder.add_place(place, sorted(entering))
    nodes = [list(level) for level in builder.ids]
    seeds: list[list[Seed]] = [[] for _ in nodes]
    for span in spans:
        for level, seed in builder.seeds(span):
            seeds[level].append(seed)
    while not seeds[-1]:
        del nodes[-1], seeds[-1]
    return DigitGraph(nodes, seeds, _scores_before(nodes, seeds), _scores_after(nodes))


class _Builder:
    def __init__(self, machine: Machine):
        self._machine = machine
        self.ids: list[dict[Node, int]] = [{(): 0}]
        #: By place and state: the score and node after each group, each ten, each hundred, and at the start.
        self._trees: dict[tuple[int, int], list[list[tuple[int, int]]]] = {}

    def add_place(self, place: int, states: list[int]) -> None:
        self.ids += [{}, {}, {}]
        for state in states:
            row = self._machine.row(place, state)
            leaves = []
            for score, target in zip(row.weights[0].tolist(), row.targets[0].tolist(), strict=True):
                if target == NO_EDGE:
                    break
                certain, node = self._trees[place - 1, target][3][0] if place else (0, 0)
                leaves.append((score + certain, node))
            tree = [leaves + leaves[-1:] * (1000 - len(leaves))]  # no seed lies in the padding
            for ids in self.ids[-3:]:
                tree.append([_node(tree[-1][at : at + 10], ids) for at in range(0, len(tree[-1]), 10)])
            self._trees[place, state] = tree

    def seeds(self, span: Span) -> Iterator[tuple[int, Seed]]:
        ((state, so_far),) = span.paths
        group, tree = span.low, self._trees[span.place, state]
        while group < span.high:
            free = max(k for k in range(4) if group % 10**k == 0 and group + 10**k <= span.high)
            score, node = tree[free][group // 10**free]
            first = (span.prefix * 1000 + group) * 1000**span.place
            yield 3 * span.place + free, Seed(first, node, so_far + score)
            group += 10**free


def _node(children: list[tuple[int, int]], ids: dict[Node, int]) -> tuple[int, int]:
    """Move the score that all ten children share to the edge above, so that more nodes are alike."""
    shared = min(score for score, _ in children)
    return shared, ids.setdefault(tuple((score - shared, node) for score, node in children), len(ids))


def _scores_before(nodes: list[list[Node]], seeds: list[list[Seed]]) -> list[dict[int, tuple[int, int]]]:
    before: list[dict[int, tuple[int, int]]] = [{} for _ in nodes]

    def widen(level: int, node: int, least: int, greatest: int) -> None:
        known = before[level].get(node, (least, greatest))
        before[level][node] = min(known[0], least), max(known[1], greatest)

    for level in reversed(range(len(nodes))):
        for seed in seeds[level]:
            widen(level, seed.node, seed.score, seed.score)
        for node, (least, greatest) in before[level].items():
            for score, child in nodes[level][node]:
                widen(level - 1, child, least + score, greatest + score)
    return before


def _scores_after(nodes: list[list[Node]]) -> list[list[tuple[int, int]]]:
    after = [[(0, 0)]]
    for level in nodes[1:]:
        ends = [[score + end for score, child in node for end in after[-1][child]] for node in level]
        after.append([(min(scores), max(scores)) for scores in ends])
    return after
