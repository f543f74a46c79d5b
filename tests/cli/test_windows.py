"""Windows, simulated after the source of CPython."""

import concurrent.futures
import errno
import io
import os
import sys
from types import SimpleNamespace

import pytest

from scrabblomics.cli import app, streams
from scrabblomics.support import jobs


@pytest.fixture
def pools(monkeypatch):
    """The pools made, each with the real check of its size and no process."""
    made = []

    class Pool(concurrent.futures.ProcessPoolExecutor):
        def __init__(self, workers, context, initializer, initargs):
            super().__init__(workers, context)
            (self.listen,) = initargs
            made.append(self)

        def shutdown(self, **options):
            self.message = self.listen.recv_bytes()
            super().shutdown(**options)

    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", Pool)
    for module in (jobs, concurrent.futures.process):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    return made


@pytest.mark.parametrize(("asked", "given"), [(2, 2), (61, 61), (62, 61), (256, 61)])
def test_a_pool_has_no_more_workers_than_windows_takes(pools, asked, given):
    with jobs._pool(asked) as (_, slots):
        assert slots == given
    with pytest.raises(ValueError, match="max_workers must be <= 61"):
        type(pools[0])(62, None, None, ())


def test_the_word_to_stop_is_left_for_every_worker(pools):
    with jobs._pool(2):
        pass
    # ``wait`` reads zero bytes there, which is all of an empty message and leaves any other in the pipe.
    assert len(pools[0].message) > 0


class Console(io.BytesIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("device", "expected"), [(io.BytesIO, "pięć".encode()), (Console, rb"pi\u0119\u0107")]
)
def test_files_and_pipes_are_utf8_whatever_the_code_page(monkeypatch, device, expected):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(device(), "cp1252", newline="\r\n"))
    assert app.run(["score", "5", "--lang", "pl", "--table", "letters"]) == 0
    assert sys.stdout.buffer.getvalue() == b"5  " + expected + b"  1+1+1+1 = 4\n"


def test_piped_input_is_utf8(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\ufeff1, −2".encode()), "cp1252"))
    streams.prepare_streams()
    assert sys.stdin.read() == "\ufeff1, −2"


class InvalidArgument(io.FileIO):
    def write(self, data):
        if os.path.sameopenfile(self.fileno(), self.nowhere.fileno()):
            return len(data)
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize(
    "command", [["bfile"], ["terms"], ["score", "12"], ["--help"]], ids=lambda words: words[0]
)
@pytest.mark.parametrize(
    ("platform", "is_pipe", "status"), [("win32", True, 0), ("win32", False, 2), ("linux", True, 2)]
)
def test_only_a_closed_pipe_is_silent(monkeypatch, tmp_path, command, platform, is_pipe, status):
    reader, writer = os.pipe()
    os.close(reader if is_pipe else writer)
    with (
        InvalidArgument(writer if is_pipe else tmp_path / "out", "w") as raw,
        open(os.devnull) as raw.nowhere,
    ):
        system = SimpleNamespace(platform=platform, stdin=None, stderr=io.StringIO())
        system.stdout = io.TextIOWrapper(io.BufferedWriter(raw))
        with monkeypatch.context() as patch:
            patch.setattr(streams, "sys", system)
            patch.setattr(sys, "stdout", system.stdout)
            patch.setattr(sys, "stderr", system.stderr)
            assert app.run(command) == status
        system.stdout.flush()  # as Python does at exit
    if not is_pipe:
        os.close(reader)
    assert system.stderr.getvalue() == ("error: Invalid argument\n" if status else "")
