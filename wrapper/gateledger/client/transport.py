"""One HTTP exchange with the gate. Anything but a timely 200 with a JSON object raises NotPermitted."""

import os
import time
from decimal import Decimal
from typing import Any

import httpx
import simplejson

from gateledger.addresses import is_web_url
from gateledger.client.outcomes import AnotherCall, GateError, Rejected


def configured_url() -> str:
    return os.environ.get("GATELEDGER_URL", "").strip() or "http://127.0.0.1:8780"


def exact(value: object) -> Any:
    """A value as the gate will see it. What JSON cannot hold raises TypeError or ValueError."""
    return simplejson.loads(simplejson.dumps(value), parse_float=Decimal)


class Transport:
    def __init__(self, url: str, api_key: str, patience: float) -> None:
        if not is_web_url(url):
            raise GateError(f"{url!r} is not the URL of a gate. Give one such as http://127.0.0.1:8780.")
        try:
            self._http = httpx.Client(base_url=url, headers={"X-API-Key": api_key}, follow_redirects=False)
        except httpx.InvalidURL as error:
            raise GateError(f"{url!r} is not the URL of a gate: {error}") from None
        self._patience = patience

    def close(self) -> None:
        self._http.close()

    def post(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        content = simplejson.dumps(body)
        return self._exchange("POST", path, 0, content=content, headers={"Content-Type": "application/json"})

    def poll(self, thread_id: str, wait: float) -> dict[str, Any]:
        return self._exchange(
            "GET", "/api/agent/decisions", wait, params={"thread_id": thread_id, "wait": f"{wait:.3f}"}
        )

    def _exchange(self, method: str, path: str, wait: float, **request: Any) -> dict[str, Any]:
        allowed = wait + self._patience
        deadline, body = time.monotonic() + allowed, bytearray()
        try:
            with self._http.stream(method, path, timeout=allowed, **request) as response:
                # httpx times each read, so an answer that trickles would never end.
                for chunk in response.iter_bytes():
                    body += chunk
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("the answer did not end")
            answer = simplejson.loads(body.decode(), parse_float=Decimal)
        except httpx.HTTPError as error:
            raise GateError(f"The gate at {self._http.base_url} did not answer: {error!r}") from error
        except (ValueError, RecursionError):
            answer = None

        if not isinstance(answer, dict):
            raise GateError(f"The gate answered HTTP {response.status_code} with something other than a JSON object.")
        if response.status_code == 403 and answer.get("valid") is False:  # The gate worked, and refused a token.
            raise (AnotherCall if answer.get("reason") == "call_mismatch" else Rejected)(str(answer.get("message")))
        if response.status_code != 200:
            raise GateError(f"{method} {response.url.path} gave HTTP {response.status_code}: {answer.get('message')}")
        return answer
