"""The mail server, and the site as a player's browser reaches it."""

import json
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from django.conf import settings
from django.core.mail import get_connection, send_mail
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect
from websockets.typing import Origin

from config.doctor.findings import Finding, failed, ok, reason, skipped

_WAIT_SECONDS = 10
_NO_ADDRESS = "FREECELL_URL is not set. Give the site's address with --url."
_ADVICE_BY_STATUS = {
    400: "Set FREECELL_URL to this address, and have the proxy pass on the Host header.",
    502: "The proxy cannot reach `serve`. Start it, and check the port that the proxy uses.",
    503: "The web process is full or has no database. Read its log.",
}


def check_mail(recipient: str | None) -> Iterator[Finding]:
    if not settings.EMAIL_URL:
        off = "EMAIL_URL is not set, so only `reset_link` can reset a password."
        yield failed(off, "Set it, to send a message.") if recipient else skipped(off)
        return
    if not settings.PUBLIC_URL:
        yield failed("No mail is sent, since its links would have no address.", "Set FREECELL_URL.")
        return
    try:
        with get_connection() as server:
            if recipient:
                subject = f"A test from {settings.SITE_NAME}"
                send_mail(subject, "Mail works.", None, [recipient], connection=server)
    except smtplib.SMTPAuthenticationError as error:
        advice = "Check the user and password in EMAIL_URL. Write an @ in them as %40."
        yield failed(f"The server refused to sign us in: {reason(error)}", advice)
    except (smtplib.SMTPSenderRefused, smtplib.SMTPRecipientsRefused, ValueError) as error:
        advice = "Check that address, and that FREECELL_EMAIL_FROM is one that you may send from."
        yield failed(f"The message was refused: {reason(error)}", advice)
    except OSError as error:
        advice = "Check EMAIL_URL's host and port. Port 465 needs smtps://, and 587 smtp+tls://."
        yield failed(f"Cannot talk to the mail server: {reason(error)}", advice)
    else:
        yield ok(f"Sent to {recipient}." if recipient else "The server lets us in. Try --mail-to.")


def check_web(url: str) -> Iterator[Finding]:
    """Through every middleware, which the probes would answer ahead of."""
    if not url:
        yield skipped(_NO_ADDRESS)
        return
    if not url.startswith(("http://", "https://")):
        yield failed(f"{url} is not a web address.", "Begin it with https:// or http://.")
        return
    elsewhere = "Check that the proxy sends every path of this host to `serve`."
    try:
        request = Request(f"{url}/sw.js", headers={"User-Agent": "freecell-arena doctor"})
        with urlopen(request, timeout=_WAIT_SECONDS) as answer:
            script = answer.read(2**16).decode(errors="replace")
    except HTTPError as error:
        looping = "Have the proxy set X-Forwarded-Proto." if error.code < 400 else elsewhere
        yield failed(f"{url} answers {error.code}.", _ADVICE_BY_STATUS.get(error.code, looping))
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        advice = "Check that `serve` and the proxy are running, the name's DNS, and the firewall."
        if isinstance(cause, ssl.SSLError):
            advice = "The proxy needs a valid certificate for this name. Read its log."
        yield failed(f"Cannot reach {url}: {cause}", advice)
    else:
        if not script.startswith("self.release"):
            yield failed(f"Some other site answers at {url}.", elsewhere)
        elif settings.RELEASE not in script:
            yield failed(f"{url} runs another release than this.", "Restart every `serve`.")
        else:
            yield ok(f"{url} answers.")


def check_socket(url: str) -> Iterator[Finding]:
    if not url:
        yield skipped(_NO_ADDRESS)
        return
    address = f"ws{url.removeprefix('http')}/ws/leaderboards"
    try:
        with connect(address, origin=Origin(url), open_timeout=_WAIT_SECONDS) as socket:
            with suppress(ConnectionClosed):  # A refusal can still be read.
                socket.send(json.dumps({"type": "ping"}))
            frame = json.loads(socket.recv(_WAIT_SECONDS))
    except (OSError, WebSocketException, ValueError) as error:
        advice = "Have the proxy pass WebSockets on: HTTP/1.1, with Upgrade and Connection headers."
        yield failed(f"Cannot open {address}: {reason(error)}", advice)
        return
    # A private server turns us away, but over the socket, which is all that is asked.
    if frame["type"] == "error" and frame["code"] != "members_only":
        yield failed(f"{address} says: {frame['message']}", "Read the log of `serve`.")
    else:
        yield ok(f"{address} answers.")
