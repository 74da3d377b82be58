"""Run a function only with the approval gate's permission.

    gate = Gate()  # GATELEDGER_URL and GATELEDGER_API_KEY

    @gate.guard(subject="Refund order {order}")
    def issue_refund(order: str, amount: int) -> None: ...

Whatever goes wrong before permission is proved raises `NotPermitted`, and the function does not run.
"""

from gateledger.client.gate import Gate
from gateledger.client.outcomes import GateError, NotPermitted, Proposal, Rejected, TimedOut

__all__ = ["Gate", "GateError", "NotPermitted", "Proposal", "Rejected", "TimedOut"]
