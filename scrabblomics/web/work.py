"""The life of a worker process: take a question, send its answer in parts, wait for the next."""

import json
import os
import signal
import sys
import tempfile
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import nullcontext, suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection

from scrabblomics import InputError, Runner, ScrabblomicsError
from scrabblomics.support.errors import quoted
from scrabblomics.support.textfiles import files_forbidden
from scrabblomics.web.questions import OF_UPLOADS, QUESTIONS
from scrabblomics.web.questions.asked import Asked
from scrabblomics.web.wording import in_words

_SECONDS_BETWEEN_REPORTS = 0.15

Tell = Callable[[str, object], None]


def work(pipe: Connection, scratch: str) -> None:
    """Leave Ctrl-C to the server, and never outlive it."""

    def follow_server() -> None:
        if server := parent_process():
            server.join()
            os._exit(1)

    def tell(kind: str, content: object) -> None:
        pipe.send_bytes(json.dumps({kind: content}).encode() + b"\n")

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_server, daemon=True).start()
    tempfile.tempdir = scratch  # the server clears it, also of what a killed worker left
    sys.set_int_max_str_digits(0)
    with suppress(EOFError, OSError):
        while True:
            question, fields = pipe.recv()
            answer(question, fields, tell)
            pipe.send_bytes(b"")


def answer(question: str, fields: dict[str, str], tell: Tell) -> None:
    """Tell each part, with notes and progress between them, and last ``done`` or ``error``."""
    asked = Asked(fields, Runner(progress=_reporter(tell)))
    said: set[str] = set()

    def note(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
        if category is UserWarning and str(message) not in said:
            said.add(str(message))
            tell("note", str(message))

    try:
        if question not in QUESTIONS:
            raise InputError(f"there is no question called {quoted(question)}")
        with warnings.catch_warnings(), nullcontext() if question in OF_UPLOADS else files_forbidden():
            warnings.simplefilter("always", UserWarning)
            warnings.showwarning = note
            for kind, content in QUESTIONS[question](asked):
                tell(kind, content)
    except ScrabblomicsError as error:
        place = {"position": getattr(error, "position", None), "isOfScoring": _is_of_scoring(error, asked)}
        tell("error", {"message": in_words(error)} | place)
    except MemoryError:
        tell("error", {"message": "out of memory; ask for a smaller range"})
    except Exception:
        traceback.print_exc()
        tell("error", {"message": "this is a fault in Scrabblomics; the terminal has the details"})
    else:
        tell("done", True)


def _is_of_scoring(error: ScrabblomicsError, asked: Asked) -> bool:
    """The page says such a thing once, beside the rack, and not in every panel."""
    try:
        with files_forbidden():
            _ = asked.scorer
    except ScrabblomicsError as fault:
        return str(fault) == str(error)
    return False


def _reporter(tell: Tell) -> Callable[[str, int, int], None]:
    due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    def report(label: str, done: int, total: int) -> None:
        nonlocal due
        if total > 0 and time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            tell("progress", {"label": label, "share": done / total})

    return report
