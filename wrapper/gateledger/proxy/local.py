"""An MCP server that the proxy starts, and speaks to over its standard streams."""

import asyncio
import os
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Sequence
from contextlib import suppress

from gateledger.problem import Problem
from gateledger.proxy import family
from gateledger.proxy.stdio import Log

_LONGEST_ANSWER = 1024 * 1024 * 1024


class LocalServer:
    def __init__(self, command: Sequence[str], log: Log) -> None:
        self._command, self._log = command, log
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()

    def send(self, line: bytes) -> None:
        self._outbox.put_nowait(line)

    def hang_up(self) -> None:
        self._outbox.put_nowait(None)

    async def serve(self, deliver: Callable[[bytes], None]) -> int:
        with family.process_group() as group:
            return await self._run(group, deliver)

    async def _run(self, group: int | None, deliver: Callable[[bytes], None]) -> int:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GATELEDGER_")}
        try:
            process = await asyncio.create_subprocess_exec(
                *self._command,
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                env=environment,
                limit=_LONGEST_ANSWER,
                process_group=group,
                preexec_fn=family.leave_terminal if group else None,
            )
        except OSError as error:
            raise Problem(f"Cannot start {self._command[0]!r}: {error.strerror}.") from None

        assert process.stdout
        feeding, draining = asyncio.create_task(self._feed(process)), asyncio.create_task(self._drain(process))
        ending = asyncio.create_task(process.wait())
        try:
            async for line in process.stdout:
                deliver(line)
            await asyncio.wait([ending], timeout=2)
        finally:
            feeding.cancel()
            for by_force in (False, True):
                family.stop(process, group, by_force=by_force)
                # A launcher may end before its server, which then still holds the other end of stderr.
                await asyncio.wait([ending, draining], timeout=1)
        status = process.returncode or 0
        return status if status >= 0 else 128 - status

    async def _feed(self, process: Process) -> None:
        assert process.stdin
        with suppress(ConnectionError):
            try:
                while (line := await self._outbox.get()) is not None:
                    process.stdin.write(line)
                    await process.stdin.drain()
            finally:
                process.stdin.close()

    async def _drain(self, process: Process) -> None:
        assert process.stderr
        while text := await process.stderr.read(65536):
            self._log.write(text)
