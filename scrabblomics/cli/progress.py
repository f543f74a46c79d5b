"""Progress bars on standard error, for a terminal only and once a job has lasted a moment."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_SECONDS_BEFORE_SHOWING = 0.7
_SECONDS_BETWEEN_FRAMES = 0.1


class _Bars:
    def __init__(self, shares_screen: bool):
        self._shares_screen = shares_screen
        self._display: Progress | None = None
        self._tasks: dict[str, tuple[TaskID, int]] = {}
        self._after_terms = False
        self._next_frame = time.monotonic() + _SECONDS_BEFORE_SHOWING

    def __call__(self, label: str, done: int, total: int) -> None:
        if self._shares_screen and label == "terms":  # they are about to be printed
            self.close()
            self._after_terms = True
        if time.monotonic() < self._next_frame or total < 1:
            return
        self._next_frame = time.monotonic() + _SECONDS_BETWEEN_FRAMES
        if self._after_terms:
            print(file=sys.stderr)
            self._after_terms = False
        display = self._display = self._display or _open_display()
        if label in self._tasks and self._tasks[label][1] != total:  # the next job of that name
            display.remove_task(self._tasks.pop(label)[0])
        if label not in self._tasks:
            self._tasks[label] = display.add_task(label, total=1), total
        display.update(self._tasks[label][0], completed=done / total, refresh=True)

    def close(self) -> None:
        if self._display:
            self._display.stop()
        self._display, self._tasks = None, {}
        self._next_frame = time.monotonic() + _SECONDS_BEFORE_SHOWING


def _open_display() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    # No refresh thread: worker processes may be forked while the bar is up.
    display = Progress(
        *("{task.description}", BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), "left"),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    display.start()
    return display


@contextmanager
def progress_bars(prints_terms: bool) -> Iterator[Callable[[str, int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    bars = _Bars(shares_screen=prints_terms and sys.stdout.isatty())
    try:
        yield bars
    finally:
        bars.close()
