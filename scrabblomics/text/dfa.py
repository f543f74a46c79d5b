"""A minimal finite automaton over characters."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence, Set

_MOST_REMEMBERED = 200_000


class Dfa:
    """Reads a text piece by piece. The states are ``range(size)``, and no two of them accept the same texts.

    Characters come in kinds: those from the code point ``edges[i]`` up to the next edge are of ``kinds[i]``,
    and lead from a state to ``rows[state][kind]``.
    """

    start = 0

    def __init__(
        self, edges: Sequence[int], kinds: Sequence[int], rows: Sequence[Sequence[int]], accepting: Set[int]
    ):
        merged = _equivalent_states(rows, accepting)
        kept = {new: old for old, new in enumerate(merged)}.values()
        self._rows = [[merged[target] for target in rows[old]] for old in kept]
        self._accepts = [old in accepting for old in kept]
        self._settled = [set(row) == {state} for state, row in enumerate(self._rows)]
        self._edges, self._kinds = edges, kinds
        self._kind_of: dict[str, int] = {}
        self.size = len(self._rows)
        self._forget()

    def accepts(self, state: int) -> bool:
        """Whether a text that ends in this state is accepted."""
        return self._accepts[state]

    def step(self, state: int, text: str) -> int:
        """The state after this text. Pieces of names are made of few words, so each word is read once."""
        if self._settled[state]:
            return state
        *words, last = text.split(" ")
        for word in words:
            try:
                state = self._after_word_and_space[state][word]
            except KeyError:
                state = self._learn(self._after_word_and_space[state], state, word, " ")
        following = self._after_word[state].get(last)
        return self._learn(self._after_word[state], state, last, "") if following is None else following

    def read(self, state: int, text: str) -> int:
        """As ``step``, for a text that will not come again."""
        rows, settled, kind_of = self._rows, self._settled, self._kind_of
        for character in text:
            if settled[state]:
                break
            if character not in kind_of:
                kind_of[character] = self._kinds[bisect_right(self._edges, ord(character)) - 1]
            state = rows[state][kind_of[character]]
        return state

    def _learn(self, known: dict[str, int], state: int, word: str, after: str) -> int:
        following = known[word] = self.read(state, word + after)
        self._remembered += 1
        if self._remembered > _MOST_REMEMBERED:
            self._forget()
        return following

    def _forget(self) -> None:
        self._after_word: list[dict[str, int]] = [{} for _ in self._rows]
        self._after_word_and_space: list[dict[str, int]] = [{} for _ in self._rows]
        self._remembered = 0


def _equivalent_states(rows: Sequence[Sequence[int]], accepting: Set[int]) -> list[int]:
    """A number for each state, from 0 in order, shared by those that accept the same texts (Hopcroft)."""
    sources: list[defaultdict[int, list[int]]] = [defaultdict(list) for _ in rows[0]]
    for state, row in enumerate(rows):
        for kind, target in enumerate(row):
            sources[kind][target].append(state)
    blocks = [set(range(len(rows))) - set(accepting), set(accepting)]
    block_of = [int(state in accepting) for state in range(len(rows))]
    waiting = [1]
    while waiting:
        targets = list(blocks[waiting.pop()])
        for by_target in sources:
            touched = defaultdict(set)
            for target in targets:
                for state in by_target.get(target, ()):
                    touched[block_of[state]].add(state)
            for block, part in touched.items():
                if len(part) < len(blocks[block]):
                    smaller = part if 2 * len(part) <= len(blocks[block]) else blocks[block] - part
                    blocks[block] -= smaller
                    for state in smaller:
                        block_of[state] = len(blocks)
                    waiting.append(len(blocks))
                    blocks.append(smaller)
    numbers: dict[int, int] = {}
    return [numbers.setdefault(block, len(numbers)) for block in block_of]
