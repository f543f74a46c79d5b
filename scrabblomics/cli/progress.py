"""Progress on standard error, once a job has lasted a moment: bars on a terminal, a rare line elsewhere."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from scrabblomics.cli.output import note

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_SECONDS_BEFORE_SHOWING = 0.7
_SECONDS_BETWEEN_FRAMES = 0.1
_SECONDS_BETWEEN_PULSES = 1.0
_SECONDS_BEFORE_A_LINE = 15.0
_SECONDS_BETWEEN_LINES = 300.0
_NO_MEASURE = "working"


class _Bars:
    def __init__(self, shares_screen: bool):
        self._shares_screen = shares_screen
        self._display: Progress | None = None
        self._tasks: dict[str, tuple[TaskID, int]] = {}
        self._after_terms = False
        self._next_frame = time.monotonic() + _SECONDS_BEFORE_SHOWING
        self._drawing = threading.Lock()

    def __call__(self, label: str, done: int, total: int) -> None:
        with self._drawing:
            if self._shares_screen and label == "terms":  # they are about to be printed
                self._close()
                self._after_terms = True
            if time.monotonic() >= self._next_frame and total >= 1:
                self._draw(label, done, total)

    def pulse(self) -> None:
        """Show that a step which reports nothing goes on. It may interrupt a frame, so it never waits."""
        if time.monotonic() >= self._next_frame + _SECONDS_BETWEEN_PULSES and self._drawing.acquire(
            blocking=False
        ):
            try:
                with suppress(RuntimeError, ImportError):  # it came in the middle of a write or an import
                    self._display.refresh() if self._display else self._draw(_NO_MEASURE, 0, 0)
            finally:
                self._drawing.release()

    def close(self) -> None:
        with self._drawing:
            self._close()

    def _draw(self, label: str, done: int, total: int) -> None:
        self._next_frame = time.monotonic() + _SECONDS_BETWEEN_FRAMES
        if self._after_terms:
            print(file=sys.stderr)
            self._after_terms = False
        display = self._display = self._display or _open_display()
        for old in (label, _NO_MEASURE):
            if old in self._tasks and self._tasks[old][1] != total:  # the next job of that name
                display.remove_task(self._tasks.pop(old)[0])
        if label not in self._tasks:
            self._tasks[label] = display.add_task(label, total=1 if total else None), total
        display.update(self._tasks[label][0], completed=done / total if total else 0, refresh=True)

    def _close(self) -> None:
        if self._display:
            self._display.stop()
        self._display, self._tasks = None, {}
        self._next_frame = time.monotonic() + _SECONDS_BEFORE_SHOWING


def _open_display() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn, TimeRemainingColumn

    # No refresh thread: worker processes may be forked while the bar is up.
    display = Progress(
        *("{task.description}", BarColumn(), TaskProgressColumn()),
        *(TimeElapsedColumn(), "gone", TimeRemainingColumn(), "left"),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    display.start()
    return display


class _Lines:
    """For a log: how far a long job has come, and an estimate of the rest."""

    def __init__(self) -> None:
        self._next_line = time.monotonic() + _SECONDS_BEFORE_A_LINE
        #: By label, when the job of that size was first heard of, and how far it was then.
        self._began: dict[str, tuple[int, float, int]] = {}

    def __call__(self, label: str, done: int, total: int) -> None:
        from scrabblomics.support.jobs import duration

        now = time.monotonic()
        if self._began.get(label, (None,))[0] != total:
            self._began[label] = total, now, done
        _, then, done_then = self._began[label]
        if now >= self._next_line and now - then > _SECONDS_BETWEEN_PULSES and done_then < done < total:
            self._next_line = now + _SECONDS_BETWEEN_LINES
            left = min(1000 * (total - done) // (done - done_then), 10**100) / 1000 * (now - then)
            note(f"{label}: {100 * done // total}% done; the rest would take, at most, {duration(left)}")


@contextmanager
def _pulsing(pulse: Callable[[], None]) -> Iterator[None]:
    """By a timer's signal where there is one, since a thread would keep workers from being forked."""
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        before = signal.signal(signal.SIGALRM, lambda *_: pulse())
        signal.setitimer(signal.ITIMER_REAL, _SECONDS_BETWEEN_PULSES, _SECONDS_BETWEEN_PULSES)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)
        return
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(_SECONDS_BETWEEN_PULSES):
            pulse()

    (thread := threading.Thread(target=beat, daemon=True)).start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


@contextmanager
def progress_bars(prints_terms: bool) -> Iterator[Callable[[str, int, int], None]]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    bars = _Bars(shares_screen=prints_terms and sys.stdout.isatty())
    try:
        with _pulsing(bars.pulse):
            yield bars
    finally:
        bars.close()
