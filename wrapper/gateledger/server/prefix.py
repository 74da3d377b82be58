"""Serving under a path, such as /gate. The proxy in front may strip it or not, and the app never sees it."""

import re

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class Prefix:
    def __init__(self, app: ASGIApp, paths: list[str]) -> None:
        self._app, self._usual, self._longest_first = app, paths[0], sorted(filter(None, paths), key=len, reverse=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = next((path for path in self._longest_first if f"{scope.get('path')}/".startswith(f"{path}/")), "")
        if found:
            raw_path = scope["raw_path"].removeprefix(found.encode())
            scope = {**scope, "path": scope["path"].removeprefix(found) or "/", "raw_path": raw_path or b"/"}

        async def send_under_prefix(message: Message) -> None:
            # The router redirects a trailing slash to the Host that it sees. A proxy would add the prefix to that.
            if message.get("status") == 307:
                headers = MutableHeaders(scope=message)
                headers["location"] = re.sub("^https?://[^/]*", found or self._usual, headers["location"])
            await send(message)

        await self._app(scope, receive, send_under_prefix)
