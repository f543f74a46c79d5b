"""The ``scrabblomics`` command: the only part of the package that prints."""

import os
import signal
import sys


def _interrupt(*_: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl-C ends us at once, with no traceback
    raise KeyboardInterrupt


def _end(number: int, _: object) -> None:
    """Unwind, so that no half-written file stays."""
    if number != signal.SIGTERM:  # a closed terminal hangs up twice, and the second must not stop the tidying
        signal.signal(number, lambda *_: None)
    sys.exit(128 + number)


def main() -> None:
    """Run the command line, and turn every failure that a user can cause into a line and an exit status."""
    # Our arrays are small; BLAS threads would only slow start-up and fight the worker processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, _end)
    hang_up = signal.Signals["SIGBREAK" if sys.platform == "win32" else "SIGHUP"]
    if signal.getsignal(hang_up) is not signal.SIG_IGN:  # as it is under nohup
        signal.signal(hang_up, _end)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    try:
        from scrabblomics.cli.app import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
