import subprocess
import sys
from pathlib import Path

from tests.support.processes import ROOT
from tests.support.programs import require_program


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    text = (ROOT / "config/freecell-arena.service").read_text()
    # It checks that the program exists.
    here = text.replace("/opt/freecell-arena/bin", str(Path(sys.executable).parent))
    (unit := tmp_path / "freecell-arena.service").write_text(here)
    command = [require_program("systemd-analyze"), "verify", "--recursive-errors=no", unit]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
