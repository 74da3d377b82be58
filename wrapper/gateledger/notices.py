"""Sends a notice through Apprise. What it says, and when, is decided in db/functions/gate/notices.sql."""

import logging
import re
from collections.abc import Callable, Sequence
from typing import Any, Literal

import apprise
from apprise.conversion import convert_between

_SECONDS = 50  # Within the lease that claim_notices takes.
_SECONDS_TO_ANSWER = 20.0
_AROUND_TITLE = 16  # Room for the markup with which Apprise joins a title to a body.
_TIMED_OUT = re.compile(r"Read timed out|closed: timed out")

Result = Literal["sent", "partial", "unconfirmed", "failed"]

# Apprise's own log can quote a URL or a service's answer, and a URL is a secret. Of its detail we need only timeouts.
_log = logging.getLogger("apprise")
_log.propagate = False
_log.addHandler(logging.NullHandler())
_log.setLevel(logging.DEBUG)
_log.addFilter(lambda record: record.levelno >= logging.WARNING or bool(_TIMED_OUT.search(record.getMessage())))


def is_target(url: str) -> bool:
    """Whether Apprise can send to this URL. Nothing is sent."""
    return _service(url) is not None


def send(url: str, title: str, bodies: Sequence[str], on_warning: Callable[[str], None] = lambda _: None) -> Result:
    """Send the first of these plain texts that the service has room for, and say what became of it."""
    service = _service(url)
    if service is None:
        return "failed"
    if service.socket_read_timeout == apprise.URLBase.socket_read_timeout:  # Unless the URL sets its own.
        service.socket_read_timeout = _SECONDS_TO_ANSWER
    reached, heard = _watch_recipients(service), []

    def hear(entry: apprise.NotifyLogEntry, _: object) -> None:
        heard.append(entry.message)
        if entry.level in ("WARNING", "ERROR"):
            on_warning(entry.message)

    body = next((body for body in bodies if _fits(service, title, body)), bodies[-1])
    if apprise.Apprise(service).notify(
        body, title, body_format=apprise.NotifyFormat.TEXT, timeout=_SECONDS, log_level=logging.DEBUG, log_callback=hear
    ):
        return "sent"
    return "partial" if reached else _failure("\n".join(heard), service)


def _fits(service: apprise.NotifyBase, title: str, body: str) -> bool:
    """Measured in the service's own markup, whose escapes take room. Many count the title too."""
    plain = apprise.NotifyFormat.TEXT
    text = convert_between(plain, service.resolve_format(plain), body)  # type: ignore[no-untyped-call]
    if 0 < service.body_max_line_count <= len(text.splitlines()):
        return False
    return bool(len(title) + _AROUND_TITLE + len(text) <= service.body_maxlen)


def _watch_recipients(service: Any) -> list[object]:
    """A list that fills with the recipients that take the message. Apprise's result says only whether all did."""
    reached: list[object] = []
    mark = service.mark_delivered

    def mark_delivered(key: object, per_message: bool = False) -> None:
        mark(key, per_message)
        if not per_message:  # That is for a side matter, such as an icon.
            reached.append(key)

    service.mark_delivered = mark_delivered
    return reached


def _failure(log: str, service: apprise.NotifyBase) -> Result:
    """Only Apprise's log tells a message that never left from one that went out and got no clear answer."""
    if "SMTP recipient" in log:  # A mail server took it for the other addresses.
        return "partial"
    # A TLS handshake that stalls is worded alike, but with the shorter timeout for connecting.
    if f"(read timeout={service.socket_read_timeout})" in log or ("Sending email to" in log and "timed out" in log):
        return "unconfirmed"
    return "failed"


def _service(url: str) -> apprise.NotifyBase | None:
    # Without Apprise's logo, which a chat would fetch from another site.
    asset = apprise.AppriseAsset(app_id="gateledger", app_desc="gateledger", app_url="", image_url_mask="")
    return apprise.Apprise.instantiate(url, asset=asset)
