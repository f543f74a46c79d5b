"""Regular expressions with the meaning of ``re.search``, that never hang."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache

from scrabblomics.support.errors import InputError, LimitError, quoted
from scrabblomics.text.backtracking import longest_text, unrolled_size
from scrabblomics.text.determinize import searcher
from scrabblomics.text.dfa import Dfa
from scrabblomics.text.syntax import parse

__all__ = ["Dfa", "Pattern", "pattern_of"]

#: Steps of ``re``, at worst: too few to be worth an automaton, and few enough to wait for.
_QUICK, _BEARABLE = 10**5, 10**8
_MOST_SECONDS = 1.0
_LARGEST_UNROLLED = 50_000
_LONGEST_PATTERN = 10_000
#: What ``regex`` reads in its own way: fuzzy matches, POSIX classes, and groups with an ASCII flag.
_OTHER_DIALECT = re.compile(r"(?<!\\N)\{(?!\d*,?\d*\})|\[:|\(\?\w*[au][\w-]*:")


class Pattern:
    """A pattern, to be looked for in texts that have no line break. Equal sources make equal patterns.

    >>> vowels = pattern_of("a.*e.*i.*o.*u")
    >>> vowels.search("onethousandeightyfour"), vowels.automaton.size
    (True, 6)
    >>> pattern_of(r"(.)\\1").why_no_automaton
    'it has a back-reference'
    """

    def __init__(self, source: str):
        if len(source) > _LONGEST_PATTERN:
            raise InputError(f"the pattern {quoted(source)} has over {_LONGEST_PATTERN:,} characters")
        self.source = source
        self._compiled, self._tree = parse(source)

    def search(self, text: str) -> bool:
        """Whether the pattern is found in the text; a LimitError if that would take too long to tell."""
        if len(text) > self._longest_quick:
            if dfa := self.automaton:
                return dfa.accepts(dfa.read(dfa.start, text))
            if len(text) > self._longest_bearable:
                return self._search_against_the_clock(text)
        return self._compiled.search(text) is not None

    @property
    def automaton(self) -> Dfa | None:
        """The automaton that accepts the texts in which the pattern is found, if it can be had."""
        return self._built[0]

    @property
    def why_no_automaton(self) -> str:
        """A clause such as "it has a back-reference"; empty if there is an automaton."""
        return self._built[1]

    @cached_property
    def _built(self) -> tuple[Dfa | None, str]:
        try:
            return searcher(self._tree), ""
        except LimitError as error:
            return None, str(error)

    @cached_property
    def _longest_quick(self) -> int:
        return longest_text(self._tree, _QUICK)

    @cached_property
    def _longest_bearable(self) -> int:
        return longest_text(self._tree, _BEARABLE)

    @cached_property
    def _timed_search(self) -> Callable[..., object] | None:
        """``re`` cannot be stopped. ``regex`` can, though not while it compiles, which unrolls repeats."""
        import regex

        if _OTHER_DIALECT.search(self.source) or unrolled_size(self._tree) > _LARGEST_UNROLLED:
            return None
        try:
            return regex.compile(self.source, regex.VERSION0).search
        except (regex.error, RecursionError):
            return None

    def _search_against_the_clock(self, text: str) -> bool:
        if text and self._timed_search and not any(map(self._read_differently, set(text))):
            try:
                return self._timed_search(text, timeout=_MOST_SECONDS) is not None
            except (TimeoutError, MemoryError):
                pass
        raise LimitError(
            f"the pattern {quoted(self.source)} would take too long on a text of {len(text):,} characters: "
            f"it can match in too many ways, and {self.why_no_automaton}; "
            "use fewer repeats, and none inside another"
        )

    def _read_differently(self, character: str) -> bool:
        """The two libraries disagree on whether marks are parts of words, and on the cases of Turkish i."""
        if character in "ıİ":
            return bool(re.search(r"\(\?[a-zA-Z]*i", self.source))
        return not _classed_alike(character) and bool(re.search(r"\\[bBdDsSwW]", self.source))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self.source == other.source

    def __hash__(self) -> int:
        return hash(self.source)

    def __reduce__(self) -> tuple[Callable[[str], "Pattern"], tuple[str]]:
        return pattern_of, (self.source,)

    def __repr__(self) -> str:
        return f"pattern_of({self.source!r})"


@lru_cache(1024)
def _classed_alike(character: str) -> bool:
    import regex

    return all(bool(re.match(c, character)) == bool(regex.match(c, character)) for c in (r"\w", r"\d", r"\s"))


@lru_cache(64)
def pattern_of(source: str) -> Pattern:
    """The pattern with this source, or an InputError that says what is wrong with it."""
    return Pattern(source)
