"""Who may hold how many of a pool's connections, so that approvals come first and no caller can take them all."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import NamedTuple
from weakref import WeakValueDictionary


class Share(NamedTuple):
    """Whose statement this is, and whether it is one that an agent's approval waits on."""

    caller: str
    first: bool = False


class Shares:
    """One caller gets half of the pool for what comes first. All else shares half, and one caller half of that."""

    def __init__(self, connections: int) -> None:
        self._half, self._quarter = max(connections // 2, 1), max(connections // 4, 1)
        self._later = asyncio.Semaphore(self._half)
        self._in_use: WeakValueDictionary[Share, asyncio.Semaphore] = WeakValueDictionary()

    def own(self, share: Share) -> asyncio.Semaphore:
        """Entered before the lane, so that a caller's backlog queues here and not ahead of anyone else."""
        if (limit := self._in_use.get(share)) is None:
            limit = self._in_use[share] = asyncio.Semaphore(self._half if share.first else self._quarter)
        return limit

    def lane(self, share: Share) -> AbstractAsyncContextManager[None]:
        return nullcontext() if share.first else self._later
