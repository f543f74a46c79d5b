"""What Scrabblomics raises on purpose. Every message is written for the user."""

from collections.abc import Iterable
from difflib import get_close_matches


class ScrabblomicsError(Exception):
    """Base of every error that Scrabblomics raises on purpose."""


class InputError(ScrabblomicsError, ValueError):
    """A number, name, option, formula or file cannot be used."""


class LimitError(ScrabblomicsError):
    """The job was given up or refused at a limit. An answer may still exist."""


class SearchEndedError(LimitError):
    """A search reached a bound that the user did not set, and found nothing."""


class NamesEndedError(LimitError):
    """A number is past the last name of the language."""


class NoSuchNumberError(ScrabblomicsError, LookupError):
    """There is provably no such number in the range asked about."""


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The end of a message that offers the nearest known name, if one is near.

    >>> suggestion("scrable", ["letters", "scrabble"])
    "; did you mean 'scrabble'?"
    """
    by_lower_case = {name.lower(): name for name in known}
    near = get_close_matches(typed.lower()[:80], by_lower_case, n=1)
    return f"; did you mean {by_lower_case[near[0]]!r}?" if near else ""


def quoted(text: str, most: int = 40) -> str:
    """A user's text for a message: short, on one line, control characters escaped."""
    return repr(text if len(text) <= most else text[: most - 3] + "...")
