import os
import shutil
import subprocess
import sys

import pytest

from game.solver import warm_up
from tests.support.processes import ROOT

REPORT_COMPILATIONS = """
from game.solver import warm_up
from game.solver.kernel import beam, bulk, lines, turns
warm_up(show_progress=True)
entries = beam.search_beam, turns.search_in_turns, bulk.search_deals, lines.add_auto_play
assert all(entry.targetoptions["nogil"] and len(entry.signatures) == 1 for entry in entries)
print(sum(len(entry.stats.cache_misses) for entry in entries))
"""


def start_python(code, cwd=ROOT, **variables):
    return subprocess.Popen(
        [sys.executable, "-c", code],
        cwd=cwd,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_importing_the_solver_loads_neither_numba_nor_django():
    code = "import sys, game.solver; print({'numba', 'numpy', 'django'} & sys.modules.keys())"
    assert start_python(code).communicate()[0] == "set()\n"


def test_the_next_process_compiles_nothing_even_from_another_folder(tmp_path):
    warm_up()
    shutil.copytree(ROOT / "game", tmp_path / "game")
    assert start_python(REPORT_COMPILATIONS, tmp_path).communicate()[0] == "0\n"


# As a read-only disk would. Modes would not stop root.
REFUSE_WRITES = """
import os, sys
def refuse(event, arguments):
    is_write = event == "open" and arguments[2] & os.O_ACCMODE
    if is_write and "freecell-arena/solver-" in str(arguments[0]):
        raise OSError(30, "Read-only file system")
sys.addaudithook(refuse)
"""


def test_a_cache_that_is_filled_need_not_be_writable():
    warm_up()
    assert start_python(REFUSE_WRITES + REPORT_COMPILATIONS).communicate()[0] == "0\n"


@pytest.mark.slow
def test_processes_that_compile_at_once_show_progress_and_leave_a_good_cache(tmp_path):
    racing = [start_python(REPORT_COMPILATIONS, XDG_CACHE_HOME=str(tmp_path)) for _ in range(2)]
    for process in racing:
        assert "Compiling the solver" in process.communicate()[1]
        assert process.returncode == 0
    later = start_python(REPORT_COMPILATIONS, XDG_CACHE_HOME=str(tmp_path))
    assert later.communicate()[0] == "0\n"
    assert list(tmp_path.glob("freecell-arena/solver-*"))
