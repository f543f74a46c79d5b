"""The standard streams, made to behave alike on every system."""

import errno
import io
import os
import stat
import sys
from contextlib import suppress


def prepare_streams() -> None:
    """Files and pipes are UTF-8, not the code page that Windows gives them, unless the user chose another."""
    chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if chosen or stream.isatty() else "utf-8"
            if stream is not sys.stdin:
                stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
            elif encoding:
                with suppress(io.UnsupportedOperation):  # a program that calls us has already read from it
                    stream.reconfigure(encoding=encoding, errors="replace")


def is_closed_pipe(error: BaseException | None) -> bool:
    """Whether the reader of our output has left, as ``head`` does. Windows calls that an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def drop_output() -> None:
    """Python flushes standard output once more at exit, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
