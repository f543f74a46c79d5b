"""The user's own names: a list of them, or a function of n."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from scrabblomics.support.errors import InputError, quoted
from scrabblomics.support.integers import as_integer, brief

#: Stands where a language has its code.
OWN = "custom"


class OwnNames(ABC):
    """Names for ``first <= n < limit``. Nothing is known of how they are built, or of any past the last."""

    first: int
    limit: int | None
    #: The file that they were read from, as the user wrote it.
    path: str | None

    @abstractmethod
    def __call__(self, n: int) -> str: ...

    @property
    @abstractmethod
    def description(self) -> str: ...


class Named(NamedTuple):
    n: int
    name: str
    #: 0 where the names come from no file.
    line: int = 0


@dataclass(frozen=True)
class ListedNames(OwnNames):
    first: int
    names: tuple[str, ...]
    path: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "limit", self.first + len(self.names))

    def __hash__(self) -> int:
        return hash((self.first, self.limit, self.path))  # there may be a million names

    def __call__(self, n: int) -> str:
        return self.names[n - self.first]

    @property
    def description(self) -> str:
        return Path(self.path).name if self.path else "the given mapping"


def listed_names(entries: Iterable[Named], path: str | None = None) -> ListedNames:
    """The names in order, if they run from 0 or 1 with no number left out or named twice."""

    def fault(entry: Named, cause: str) -> InputError:
        return InputError(f"{path}, line {entry.line}: {cause}" if path else cause)

    ordered = sorted(entries, key=lambda entry: (entry.n, entry.line))
    if not ordered:
        where = f"{path}: no names found; write a number and its name on each line, like 1 unus"
        raise InputError(where if path else "there are no names in the mapping")
    first = min(max(ordered[0].n, 0), 1)
    for index, entry in enumerate(ordered):
        due = first + index
        if entry.n < 0:
            raise fault(entry, f"{brief(entry.n)} is negative; the names begin at 0 or 1")
        if entry.n < due:
            earlier = ordered[index - 1]
            raise fault(
                entry,
                f"{entry.n} is named twice, {quoted(earlier.name)} (line {earlier.line}) "
                f"and {quoted(entry.name)}",
            )
        if entry.n > due:
            missing = f"{due} has" if entry.n == due + 1 else f"{due} to {brief(entry.n - 1)} have"
            raise fault(
                entry,
                f"{missing} no name, but {brief(entry.n)} has; the names must run from 0 or 1 without a gap",
            )
    return ListedNames(first, tuple(entry.name for entry in ordered), path)


def mapped_names(names: Mapping[int, str]) -> ListedNames:
    numbered = ((as_integer(key, "a number that is given a name"), name) for key, name in names.items())
    return listed_names(Named(n, _checked_name(n, name)) for n, name in numbered)


def _checked_name(n: int, name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"the name of {brief(n)} must be a text that is not empty, not {name!r:.40}")
    return " ".join(name.split())


class ComputedNames(OwnNames):
    """They begin at 1 if the function has no name for 0."""

    limit = path = None

    def __init__(self, function: Callable[[int], str]):
        self._function = function
        self.first = 0
        try:
            self(0)
        except InputError:
            self.first = 1
            self(1)

    def __call__(self, n: int) -> str:
        try:
            name = self._function(n)
        except Exception as error:
            raise InputError(f"{self.description} gives no name for {brief(n)}: {error!r}") from error
        return _checked_name(n, name)

    @property
    def description(self) -> str:
        name = str(getattr(self._function, "__name__", ""))
        return f"the function {name}" if name.isidentifier() else "the given function"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ComputedNames) and self._function == other._function

    def __hash__(self) -> int:
        return hash(self.description)  # a callable object need not be hashable

    def __reduce__(self) -> Any:
        try:
            return _received, (pickle.dumps(self._function), self.description)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise _cannot_be_sent(self.description) from None


def _received(pickled: bytes, label: str) -> ComputedNames:
    try:
        function = pickle.loads(pickled)
    except (AttributeError, ImportError):
        raise _cannot_be_sent(label) from None
    return ComputedNames(function)


def _cannot_be_sent(label: str) -> InputError:
    return InputError(
        f"{label} cannot be sent to another process; define it at the top of a module that can be imported, "
        "give the names as a mapping, or use one worker"
    )


def own_names(source: object) -> OwnNames:
    """The names in a mapping, or of a function."""
    if isinstance(source, OwnNames):
        return source
    if isinstance(source, Mapping):
        return mapped_names(source)
    if callable(source):
        return ComputedNames(source)
    raise InputError(
        f"a language is a code such as 'fr', a file of names, a mapping or a function, not {source!r:.40}"
    )
