import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]


class Explorer:
    """The command, running in a process group of its own as it would in a terminal."""

    def __init__(self, process, scratch):
        self.process, self.scratch = process, scratch
        self.address = process.stdout.readline().strip()
        self.port = int(self.address.rpartition(":")[2].rstrip("/"))

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def busy_worker(self):
        """The one that goes on computing."""
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            with suppress(psutil.NoSuchProcess):
                before = {each: each.cpu_times().user for each in self.family()}
                time.sleep(0.1)
                busy = [each for each, spent in before.items() if each.cpu_times().user > spent]
                if len(busy) == 1:
                    return busy[0]
        pytest.fail("no worker is busy")

    @staticmethod
    def survivors(processes):
        def is_alive(process):
            with suppress(psutil.NoSuchProcess):
                return process.status() != psutil.STATUS_ZOMBIE

        deadline = time.monotonic() + 15
        while any(map(is_alive, processes)) and time.monotonic() < deadline:
            time.sleep(0.02)
        return list(filter(is_alive, processes))


@pytest.fixture(scope="session")
def exploring(tmp_path_factory):
    @contextmanager
    def start():
        scratch = tmp_path_factory.mktemp("t")
        with subprocess.Popen(
            [sys.executable, "-m", "scrabblomics", "explore", "--port", "0", "--no-browser"],
            cwd=ROOT,
            env=os.environ | {"TMPDIR": str(scratch)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # A suite that runs in the background would pass on that Ctrl-C is ignored.
            preexec_fn=None
            if sys.platform == "win32"
            else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            try:
                yield Explorer(process, scratch)
            finally:
                process.terminate()

    return start


@pytest.fixture(scope="session")
def explorer(exploring):
    with exploring() as running:
        yield running


@pytest.fixture
def endless():
    """A question that only a scan of many hours could answer."""
    return {"formula": "a(n * n % 1000003) = 1000", "below": "10^12"}
