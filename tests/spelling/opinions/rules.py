"""How a difference between an outside speller and us is recorded."""

import re
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Rewrite:
    """Turns their name into ours."""

    pattern: re.Pattern
    replacement: str | Callable
    reason: str

    def __call__(self, name):
        return self.pattern.sub(self.replacement, name)


@dataclass(frozen=True, eq=False)
class Unusable:
    """Numbers whose names there are past rewriting. No name of theirs may be ours for all of these."""

    applies: Callable[[int], bool]
    reason: str


def _rewrite(blame, pattern, replacement, reason):
    return Rewrite(re.compile(pattern), replacement, f"{blame}: {reason}")


def ours(pattern, replacement, reason):
    """Both forms are in use, and ours is a convention of docs/languages.md."""
    return _rewrite("our convention", pattern, replacement, reason)


def fault(pattern, replacement, reason):
    return _rewrite("their fault", pattern, replacement, reason)


def words(kind, pairs, reason):
    """A rule of that kind for a list of ``theirs>ours``, where _ is a space."""
    new_for = dict(pair.replace("_", " ").split(">") for pair in pairs.split())
    return kind("|".join(sorted(new_for, key=len, reverse=True)), lambda match: new_for[match[0]], reason)


def lone_one(scales, theirs="", mine="", before=None):
    """We say a multiplier 1 as ``mine`` and they as ``theirs``; ``scales`` are how the scale words begin."""
    return ours(
        rf"(^|\b(?:{scales})\w* ){theirs and f'(?:{theirs}) '}(?={before or scales})",
        rf"\1{mine and mine + ' '}",
        f"a multiplier 1 is {mine or 'not said'}",
    )
