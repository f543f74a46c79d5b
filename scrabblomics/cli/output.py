"""Data goes to standard output; notes and progress go to standard error."""

import json
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


def note(text: str) -> None:
    print(text, file=sys.stderr)


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    """What the library warns of in the block is said once, in a plain line."""
    said: set[str] = set()

    def show(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
        if category is UserWarning and str(message) not in said:
            said.add(str(message))
            note(str(message))

    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = show
        yield


def print_json(data: object) -> None:
    print(json.dumps(data))
