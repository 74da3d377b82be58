"""How long a call may be held. A client can give up without saying so, and its call must not start after that."""

from typing import NamedTuple

from gateledger.proxy.messages import CLIENT_KEY, Message, part

GRACE = 10
"""Seconds that one step of the gate may take."""


class Patience(NamedTuple):
    wait: float
    """Seconds for a person to answer."""
    limit: float
    """Seconds after which the call is refused, whatever the gate is doing."""


# The OpenAI Agents SDK gives up after 5 seconds, and goes by the same name as any other user of the Python SDK.
_OF_A_STRANGER = Patience(3, 4.5)
_WAIT_A_MINUTE = ("claude-ai", "claude-code", "codex-mcp-client", "gemini-cli-mcp-client")


def client_name(message: Message) -> object:
    """From the handshake or, in a revision without one, from any request. None if the message does not say."""
    path = ("clientInfo",) if message.get("method") == "initialize" else ("_meta", CLIENT_KEY)
    return part(message, "params", *path).get("name")


def patience_of(client: object, stated_wait: float | None) -> Patience:
    if stated_wait is not None:
        return Patience(stated_wait, stated_wait + GRACE)
    return Patience(45, 45 + GRACE) if client in _WAIT_A_MINUTE else _OF_A_STRANGER
