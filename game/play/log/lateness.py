"""How long actions have been waiting for their commit, beyond what the database itself needs."""

import time
from collections import deque
from statistics import fmean
from typing import NamedTuple

# How far back it looks.
_WINDOW_SECONDS = 1
# Lateness is forgotten this slowly, or a full process would take on more players in each lull.
_EASING_PER_SECOND = 0.01
# One stall says little about the load.
_LARGEST_WAIT_SECONDS = 0.3
# In a process that uses this much of a core, commits are slow for want of it, and not of the disk.
_BUSY_SHARE = 0.8
_BUSY_COMMIT_SECONDS = 0.005


class _Commit(NamedTuple):
    ended_at: float
    cpu_seconds: float
    took: float
    # By its first action.
    waited: float


class Lateness:
    def __init__(self) -> None:
        self._commits: deque[_Commit] = deque()
        self._seconds = 0.0

    def note(self, asked_at: float, began_at: float) -> None:
        now, commits = time.monotonic(), self._commits
        waited = min(now - asked_at, _LARGEST_WAIT_SECONDS)
        eased = self.seconds() - _EASING_PER_SECOND * (now - commits[-1].ended_at) if commits else 0
        commits.append(_Commit(now, time.process_time(), now - began_at, waited))
        first, last = commits[0], commits[-1]
        is_busy = last.cpu_seconds - first.cpu_seconds > _BUSY_SHARE * (now - first.ended_at)
        while commits[0].ended_at < now - _WINDOW_SECONDS:
            commits.popleft()
        needed = min(commit.took for commit in commits)
        needed = min(needed, _BUSY_COMMIT_SECONDS) if is_busy else needed
        # A slow disk is no sign of a crowd: an action may wait out one commit, then its own.
        recent = fmean(commit.waited for commit in commits) - 2 * needed
        self._seconds = max(recent, eased, 0)

    def seconds(self) -> float:
        """It outlasts the window, since a process that is far behind ends few commits."""
        since = time.monotonic() - 2 * _WINDOW_SECONDS
        return self._seconds if self._commits and self._commits[-1].ended_at > since else 0
