"""Run a function only with the approval gate's permission.

    gate = Gate()  # GATELEDGER_URL and GATELEDGER_API_KEY. For async functions, AsyncGate()

    @gate.guard(subject="Refund order {order}")
    def issue_refund(order: str, amount: int) -> None: ...

Whatever goes wrong before permission is proved raises `NotPermitted`, and the function does not run.
"""

from gateledger.asking.calls import Decision
from gateledger.asking.outcomes import GateError, NotPermitted, Rejected, Stopped, TimedOut
from gateledger.client.async_gate import AsyncGate
from gateledger.client.gate import Gate
from gateledger.client.options import Proposal

__all__ = ["AsyncGate", "Decision", "Gate", "GateError", "NotPermitted", "Proposal", "Rejected", "Stopped", "TimedOut"]
