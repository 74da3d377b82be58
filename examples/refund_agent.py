"""A made-up agent that refunds an order only with permission.

    gateledger policy apply examples/policy.toml
    GATELEDGER_API_KEY=... python examples/refund_agent.py 500

80 is allowed at once and 9000 is rejected. 500 waits for you at /reviews: approve it, reject it, or request
changes with a message such as "250 at most".
"""

import re
import sys

from gateledger.client import Gate, NotPermitted, Proposal

gate = Gate()


def take_the_reviewers_amount(proposal: Proposal) -> dict[str, object] | None:
    print(f"The reviewer says: {proposal.message}")
    amount = re.search(r"\d+", proposal.message or "")
    return proposal.arguments | {"amount": int(amount[0])} if amount else None


@gate.guard(
    subject="Refund {amount} on order {order}",
    on_pending=lambda proposal: print(f"Waiting at {proposal.review_url}", flush=True),
    on_changes=take_the_reviewers_amount,
)
def issue_refund(order: str, amount: int) -> None:
    print(f"Refunded {amount} on order {order}.")


if __name__ == "__main__":
    try:
        issue_refund("A-1042", int(sys.argv[1]) if len(sys.argv) > 1 else 500)
    except NotPermitted as refusal:
        sys.exit(f"Not refunded. {refusal}")
