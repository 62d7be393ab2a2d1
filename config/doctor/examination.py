"""The order of the checks. One that rests on a part that has failed is skipped."""

from collections.abc import Callable, Iterator
from functools import partial

from django.db import Error

from config.doctor import background, configuration, network, storage
from config.doctor.findings import Finding, Verdict, failed, reason, skipped


def examine(url: str, mail_to: str | None, wait_seconds: float) -> Iterator[tuple[str, Finding]]:
    """Each finding with its subject, as soon as it is made."""
    pulses = background.Pulses(wait_seconds)
    # A subject, the subjects that it rests on, and its check.
    checks: list[tuple[str, list[str], Callable[[], Iterator[Finding]]]] = [
        ("Settings", [], configuration.check_settings),
        ("Database", [], storage.check_database),
        ("Migrations", ["Database"], storage.check_migrations),
        ("Redis", [], background.check_redis),
        *(
            (subject, ["Migrations", "Redis"], partial(pulses.check, part))
            for part, subject in background.SUBJECTS.items()
        ),
        ("Solver", [], storage.check_solver_cache),
        ("Disk", [], storage.check_disks),
        ("Backups", ["Migrations"], storage.check_backups),
        ("Site", ["Migrations"], configuration.check_site),
        ("Mail", [], partial(network.check_mail, mail_to)),
        ("Web", [], partial(network.check_web, url)),
        ("WebSocket", ["Web"], partial(network.check_socket, url)),
    ]
    # For each subject that has failed or been skipped for it, the subject that is at fault.
    at_fault: dict[str, str] = {}
    for subject, needs, check in checks:
        if cause := next((at_fault[need] for need in needs if need in at_fault), None):
            at_fault[subject] = cause
            yield subject, skipped(f"{cause} must pass first.")
            continue
        for finding in _findings(check):
            if finding.verdict is Verdict.FAILED:
                at_fault[subject] = subject
            yield subject, finding


def _findings(check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except (Error, OSError) as error:
        yield failed(f"The check was cut short: {reason(error)}", "Mend that, and run this again.")
