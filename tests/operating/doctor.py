import re
import subprocess
import sys
from collections import defaultdict

from tests.support.processes import ROOT


def doctor(env, *options):
    """The real command's exit status, and what it said of each subject, verdict first."""
    command = [sys.executable, "manage.py", "doctor", *options]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert "Traceback" not in done.stderr, done.stderr
    report = defaultdict(str)
    lines = re.findall(r"^(\w+) +([\w ]+): (.*(?:\n +To do: .*)?)", done.stdout, re.MULTILINE)
    for verdict, subject, found in lines:
        report[subject] += " ".join([verdict, *found.split()])
    return done.returncode, dict(report)
