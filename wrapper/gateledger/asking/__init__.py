"""How an agent asks the gate: the one state machine under both clients, guard, the proxy and the hook.

It does no I/O. Each operation is a generator that yields the steps of `steps.py`, and a driver performs them.
The hook loads it for every tool call, so it imports nothing slow: no httpx, asyncio, dataclasses, logging
or typing.
"""
