"""Sends a notice through Apprise. What it says, and when, is decided in db/functions/notices."""

import logging
from collections.abc import Callable

import apprise

_SECONDS = 30  # Half of the lease that claim_notices takes.

# Apprise's own log can quote a URL or a service's answer, and a URL is a secret.
logging.getLogger("apprise").propagate = False
logging.getLogger("apprise").addHandler(logging.NullHandler())


def is_target(url: str) -> bool:
    """Whether Apprise can send to this URL. Nothing is sent."""
    return _service(url) is not None


def send(url: str, title: str, body: str, on_warning: Callable[[str], None] = lambda _: None) -> bool:
    """Send plain text, and say whether the service took it."""
    service = _service(url)
    if service is None:
        return False
    result = apprise.Apprise(service).notify(
        body,
        title,
        body_format=apprise.NotifyFormat.TEXT,
        timeout=_SECONDS,
        log_level=logging.WARNING,
        log_callback=lambda entry, _: on_warning(entry.message),
    )
    return bool(result)


def _service(url: str) -> apprise.NotifyBase | None:
    # Without Apprise's logo, which a chat would fetch from another site.
    asset = apprise.AppriseAsset(app_id="gateledger", app_desc="gateledger", app_url="", image_url_mask="")
    return apprise.Apprise.instantiate(url, asset=asset)
