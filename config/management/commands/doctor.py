from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.doctor.examination import examine
from config.doctor.findings import Verdict


class Command(BaseCommand):
    help = "Checks every part of a running service, and says what to do about each fault."
    # It reports them among its own findings.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--url", help="where players find the site, if not FREECELL_URL")
        parser.add_argument("--mail-to", metavar="ADDRESS", help="send a real message there")
        parser.add_argument(
            "--wait", type=float, default=20, metavar="SECONDS", help="for the workers and beat"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        styles = {
            Verdict.OK: self.style.SUCCESS,
            Verdict.WARNING: self.style.WARNING,
            Verdict.FAILED: self.style.ERROR,
        }
        url = (options["url"] or settings.PUBLIC_URL).rstrip("/")
        counts: Counter[Verdict] = Counter()
        for subject, finding in examine(url, options["mail_to"], options["wait"]):
            counts[finding.verdict] += 1
            verdict = styles.get(finding.verdict, str)(f"{finding.verdict:8}")
            self.stdout.write(f"{verdict} {subject}: {finding.found}")
            if finding.advice:
                self.stdout.write(f"{'':8} To do: {finding.advice}")
            self.stdout.flush()
        summary = f"Failed: {counts[Verdict.FAILED]}. Warnings: {counts[Verdict.WARNING]}."
        if counts[Verdict.FAILED]:
            raise CommandError(summary)
        self.stdout.write(summary)
