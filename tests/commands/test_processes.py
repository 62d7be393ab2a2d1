"""The commands as real processes: exit codes, pipes, terminals and Ctrl-C."""

import os
import pty
import signal
import subprocess
import sys
import termios
from contextlib import contextmanager
from subprocess import PIPE

import pytest
from django.conf import settings

from game.engine.deals import LAST_DEAL

ENDLESS = f"solve --deals 1-{LAST_DEAL}"


@pytest.fixture
def start(tmp_path):
    @contextmanager
    def start(line, stderr=PIPE):
        with subprocess.Popen(
            [sys.executable, settings.BASE_DIR / "manage.py", *line.split()],
            env=os.environ | {"FREECELL_DATA_DIR": str(tmp_path)},
            stdin=PIPE,
            stdout=PIPE,
            stderr=stderr,
            text=True,
            # A test run in the background would pass on its own deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def test_an_illegal_move_exits_with_one_and_a_single_line(start):
    with start("verify --deal 1 -") as process:
        stdout, stderr = process.communicate("1a 2a")
    assert (process.returncode, stdout) == (1, "")
    assert stderr == "CommandError: Move 2 (t2-c1): Cell 1 already holds 6S.\n"


def test_a_closed_pipe_ends_the_work_in_silence(start):
    with start(f"{ENDLESS} --json") as process:
        assert process.stdout.readline().startswith('{"deal": 1,')
        process.stdout.close()
        assert process.wait(timeout=30) == -signal.SIGPIPE
        assert process.stderr.read() == ""


@pytest.mark.parametrize("line", [f"{ENDLESS} --summary", f"grade --deals 1-{LAST_DEAL}"])
def test_a_terminal_sees_a_progress_bar_and_ctrl_c_stops_it(start, line):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    with start(f"{line} --jobs 2", stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while f"/{LAST_DEAL}".encode() not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == -signal.SIGINT
    os.close(screen)
