"""Child processes on free loopback ports."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(check, timeout=30, interval=0.05):
    """What `check` returns once that is truthy."""
    deadline = time.monotonic() + timeout
    while not (value := check()):
        assert time.monotonic() < deadline, f"Still false after {timeout} s: {check}"
        time.sleep(interval)
    return value


class Process:
    """Can be started again after it has been stopped or killed. Its output goes to `log`."""

    def __init__(self, command, log, is_ready, **popen_options):
        self.command = [str(part) for part in command]
        self.log = Path(log)
        self._is_ready = is_ready
        self._options = {"cwd": ROOT, **popen_options}
        self._child = None

    @property
    def pid(self):
        return self._child.pid

    def output(self):
        return self.log.read_text()

    def launch(self):
        with self.log.open("w") as log:
            self._child = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **self._options,
            )
        return self

    def wait_until_ready(self):
        def ready():
            assert self._child.poll() is None, f"{self.command} exited:\n{self.output()}"
            return self._is_ready(self)

        # Long enough for the solver's first compilation on a busy machine.
        eventually(ready, timeout=300)
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def signal_all(self, number):
        """Signals the process and its children."""
        with suppress(ProcessLookupError):
            os.killpg(self._child.pid, number)

    def kill(self):
        if self._child and self._child.poll() is None:
            self.signal_all(signal.SIGKILL)
            self._child.wait()

    def stop(self, number=signal.SIGTERM, timeout=20):
        """Asks the process to stop, and returns its exit code."""
        self._child.send_signal(number)
        try:
            return self._child.wait(timeout)
        finally:
            self.kill()
