"""Work that runs for as long as the server does."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from gateledger.server.errors import describe, logger

Step = Callable[[], Awaitable[object]]


@asynccontextmanager
async def repeating(*steps: Step, pause: float = 1) -> AsyncIterator[None]:
    """Run each step over and over. One that returns true has more to do, and is run again at once."""
    tasks = [asyncio.create_task(_repeat(step, pause)) for step in steps]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _repeat(step: Step, pause: float) -> None:
    last_failure = None
    task = asyncio.current_task()
    # A cancelled database call can surface as another error, so the request to stop is checked as well.
    while task and not task.cancelling():
        try:
            busy, last_failure = await step(), None
        except Exception as error:
            if (failure := describe(error)) != last_failure and not task.cancelling():
                logger.warning("%s failed (%s), and will be retried.", step.__qualname__, failure)
            busy, last_failure = False, failure
        await asyncio.sleep(0 if busy else pause)
