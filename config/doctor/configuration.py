"""What the operator has chosen."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks

from accounts.models import User
from common import server_time
from config.doctor.findings import Finding, failed, ok, warning
from operations.bulletins import standing_bulletin

_SHORTEST_KEY = 32


def check_settings() -> Iterator[Finding]:
    yield from [*_system_checks(), *_misspelt_variables(), *_unsafe_choices()] or [
        ok("No fault was found.")
    ]


def check_site() -> Iterator[Finding]:
    findings = []
    if not User.objects.filter(is_superuser=True, is_active=True).exists():
        findings.append(
            warning("It has no administrator.", "Run `freecell-arena createsuperuser`.")
        )
    if until := standing_bulletin(server_time.now()).draining_until:
        found = f"It is draining, so no game can start until {until:%H:%M} UTC."
        findings.append(warning(found, "After the upgrade, run `freecell-arena drain --end`."))
    who = "members only" if settings.MEMBERS_ONLY else "everyone"
    yield from findings or [ok(f"{settings.SITE_NAME} is open to {who}.")]


def _system_checks() -> Iterator[Finding]:
    for message in checks.run_checks():
        if message.is_serious(checks.WARNING) and not message.is_silenced():
            kind = failed if message.is_serious() else warning
            yield kind(str(message.msg), message.hint or "See Settings in docs/hosts/hosting.md.")


def _misspelt_variables() -> Iterator[Finding]:
    source = (Path(settings.BASE_DIR) / "config/settings.py").read_text(encoding="utf-8")
    known = set(re.findall(r'"FREECELL_(\w+)"', source))
    for variable in sorted(os.environ):
        name = variable.removeprefix("FREECELL_")
        if name == variable or name in known or name.startswith("LIMIT_"):
            continue
        for meant in get_close_matches(name, known, n=1, cutoff=0.8):
            yield warning(f"Nothing reads {variable}.", f"Did you mean FREECELL_{meant}?")


def _unsafe_choices() -> Iterator[Finding]:
    if len(settings.SECRET_KEY) < _SHORTEST_KEY:
        advice = "Make one with `openssl rand -hex 32`. Accounts will have to sign in again."
        yield failed("SECRET_KEY is short enough to guess.", advice)
    if settings.REDIS_URL and not os.getenv("SECRET_KEY"):
        found = "SECRET_KEY is not set, so each machine has a key of its own."
        yield warning(
            found, f"Set it everywhere to the text of {settings.DATA_DIR / 'secret_key'}."
        )
    if not settings.LIMITS_ON:
        yield warning("Rate limits are off.", "Unset FREECELL_LIMITS, which is for load tests.")
    if not settings.PUBLIC_URL:
        return
    if settings.DEBUG:
        yield failed("FREECELL_DEBUG would show secrets to the public.", "Unset it.")
    address = urlsplit(settings.PUBLIC_URL)
    if address.scheme not in ("http", "https") or not address.hostname or address.path:
        advice = "Give only a scheme and a host, as in https://cards.example.org."
        yield failed(f"FREECELL_URL is {settings.PUBLIC_URL!r}.", advice)
    elif address.scheme == "https" and not settings.PROXY_COUNT:
        found = "An https address needs a proxy, and every player would seem to be that proxy."
        yield failed(found, "Set FREECELL_PROXIES to the number of proxies in front, usually 1.")
