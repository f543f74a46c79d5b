"""No long job is silent."""

import signal
import sys

import pytest

from scrabblomics import Runner, sequence
from scrabblomics.cli import progress


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    return now


def test_a_log_gets_a_rare_line_with_an_estimate(clock, capsys):
    with progress.progress_bars(prints_terms=False) as report:
        for second in range(100):
            clock[0] = second
            report("counting", second, 600)
    assert capsys.readouterr().err == "counting: 2% done; the rest would take, at most, about 10 minutes\n"


@pytest.mark.skipif(sys.platform == "win32", reason="there a thread keeps the time")
def test_a_step_that_reports_nothing_is_shown_on_a_terminal(clock, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    before = signal.getsignal(signal.SIGALRM)
    with progress.progress_bars(prints_terms=False):
        assert signal.getitimer(signal.ITIMER_REAL)[1] > 0
        clock[0] = 5
        signal.raise_signal(signal.SIGALRM)
    assert "working" in capsys.readouterr().err
    assert (signal.getitimer(signal.ITIMER_REAL), signal.getsignal(signal.SIGALRM)) == ((0, 0), before)


def test_the_terms_before_a_far_one_are_reported():
    heard = []
    runner = Runner(progress=lambda *told: heard.append(told))
    sequence("record(n)", runner=runner).terms(1, first=200)
    assert ("earlier terms of record", 64, 199) in heard
