"""The greedy and self-describing entries that no formula fits."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain, count, pairwise
from typing import NamedTuple

from scrabblomics.scorer import Scorer
from scrabblomics.support.errors import SearchEndedError
from scrabblomics.text.alphabet import letters_of, unaccent

#: A term that rests on later ones is given once so many more fit.
_AHEAD = 100
#: How far past the end of the text a place is tried.
_WIDEST_CHOICE = 300
_FOUR_IS = "four is the number of letters in the first word of this sentence"


def _names(a: Scorer) -> Callable[[int], str]:
    return cache(lambda n: unaccent(letters_of(a.name(n))))


def _ranks(first: int, ending: str, a: Scorer) -> Iterator[int]:
    """A space has the rank 0."""
    name = _names(a)
    text = list(name(first) + ending)
    for at, letter in enumerate(text):  # it grows as it is read
        yield (term := a.scoring.table.score(letter.strip()))
        text += name(term) + ending if at else ""


def _italian_steps(a: Scorer) -> Iterator[int]:
    name = _names(a)
    text = list(name(4))
    for at, (one, other) in enumerate(pairwise(text)):
        yield (term := abs(ord(one) - ord(other)))
        text += "" if not at else "un" if term == 1 else name(term)


def _word_lengths(a: Scorer) -> Iterator[int]:
    ordinal = Scorer("letters", a.scoring.spelling.source, ordinal=True)
    words = _FOUR_IS.split()
    for place, word in enumerate(words, 1):
        yield (term := a.scoring.table.score(word))
        words += f"{a.name(term)} in the {ordinal.name(place)}".split() if place > 1 else []


def _spelling_the_last(a: Scorer) -> Iterator[int]:
    @cache
    def after(n: int) -> int:
        needed = Counter(letters_of(a.name(n))).most_common()
        names = ((k, a.name(k)) for k in count(n + 1))
        return next(k for k, name in names if all(name.count(letter) >= times for letter, times in needed))

    diagonal: list[int] = []
    for row in count(1):
        yield from (diagonal := [*map(after, diagonal), row])


class _Places(NamedTuple):
    #: The names so far, with a dot at each place that is a term.
    text: str
    #: The letter that must come at each place past the text that is a term.
    promised: dict[int, str]
    #: The letters that are wanted and have no place yet.
    due: str


def _earliest(start: _Places, choices: Callable[[_Places], Iterator[tuple[int, _Places]]]) -> Iterator[int]:
    """The first list in which each term is a choice that leaves more, found by going back from dead ends."""
    terms, open_choices = list[int](), [choices(start)]
    while open_choices:
        if choice := next(open_choices[-1], None):
            terms.append(choice[0])
            open_choices.append(choices(choice[1]))
        else:
            del open_choices[-1], terms[-1:]
        if len(terms) > _AHEAD:
            del open_choices[0]
            yield terms.pop(0)
    raise SearchEndedError("no next term fits those before it")


def _places(wanted: Callable[[Scorer, int], str], a: Scorer) -> Iterator[int]:
    """Distinct places in the names of the terms, whose letters spell in turn what each term wants."""
    name, wants = _names(a), cache(partial(wanted, a))

    def choices(state: _Places) -> Iterator[tuple[int, _Places]]:
        text, promised, due = state
        letter = (due or wants(1))[0]
        within = (found.end() for found in re.finditer(letter, text))
        beyond = (k for k in range(len(text) + 1, len(text) + _WIDEST_CHOICE) if k not in promised)
        for k in chain(within, beyond):
            longer, left = text + name(k), promised | {k: (due or wants(k))[0]}
            reached = {at: left.pop(at) for at in list(left) if at <= len(longer)}
            if all(longer[at - 1] == one for at, one in reached.items()):
                for at in reached:
                    longer = f"{longer[: at - 1]}.{longer[at:]}"
                yield k, _Places(longer, left, (due + wants(k))[1:])

    return _earliest(_Places("", {}, ""), choices)


def _an_e(a: Scorer, term: int) -> str:
    return "e"


def _the_double(a: Scorer, term: int) -> str:
    return letters_of(a.name(2 * term))


GENERATORS: dict[str, Callable[[Scorer], Iterator[int]]] = {
    "ranks with spaces": partial(_ranks, 20, " "),
    "ranks with commas": partial(_ranks, 20, "comma"),
    "Italian steps": _italian_steps,
    "word lengths": _word_lengths,
    "spelling the last": _spelling_the_last,
    "places of e": partial(_places, _an_e),
    "places of the doubles": partial(_places, _the_double),
}
