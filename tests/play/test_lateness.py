from types import SimpleNamespace

import pytest

from game.play.log import lateness


@pytest.fixture
def late_by(monkeypatch):
    """Notes commits, each as how long it took and how long its first action waited, then idles."""
    clocks, meter = {"now": 0.0, "cpu": 0.0}, lateness.Lateness()
    fake = SimpleNamespace(monotonic=lambda: clocks["now"], process_time=lambda: clocks["cpu"])
    monkeypatch.setattr(lateness, "time", fake)

    def late_by(commits, idle_seconds=0, cores=0.1):
        for took, waited in commits:
            clocks["now"] += 0.1
            clocks["cpu"] += 0.1 * cores
            meter.note(clocks["now"] - waited, clocks["now"] - took)
        clocks["now"] += idle_seconds
        return meter.seconds()

    return late_by


def test_a_slow_disk_is_no_crowd(late_by):
    assert late_by([(0.08, 0.15)] * 5) == 0


def test_but_commits_that_are_slow_in_a_busy_process_are(late_by):
    assert late_by([(0.08, 0.15)] * 5, cores=1) == pytest.approx(0.14)


def test_waiting_is_until_it_has_passed(late_by):
    assert late_by([(0.005, 0.11)] * 5) == pytest.approx(0.1)
    assert late_by([], idle_seconds=3) == 0


def test_one_stall_counts_for_little(late_by):
    assert late_by([*[(0.005, 0.01)] * 9, (0.005, 5)]) < 0.04


def test_a_lull_in_a_full_process_is_no_room_for_more(late_by):
    late_by([(0.005, 0.15)] * 10)
    assert late_by([(0.005, 0.01)] * 30) == pytest.approx(0.11, abs=0.005)
    assert late_by([(0.005, 0.01)] * 120) == 0
