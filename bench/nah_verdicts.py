"""nah's verdicts on one project's calls. It runs in a process of its own, since nah keeps its home and root."""

import io
import json
import sys
from importlib import import_module


def verdict(host: str, given: dict[str, object]) -> str:
    """allow, ask or deny. For Codex, nah decides when Codex would ask for permission."""
    said = io.StringIO()
    if host == "codex":
        request = json.dumps(given | {"hook_event_name": "PermissionRequest"})
        import_module("nah.codex_hooks").main(io.StringIO(request), said)
        decision = json.loads(said.getvalue() or "{}").get("hookSpecificOutput", {}).get("decision", {})
        return str(decision.get("behavior", "ask"))
    import_module("nah.claude_hooks").main(io.StringIO(json.dumps(given)), said)
    return str(json.loads(said.getvalue() or "{}").get("hookSpecificOutput", {}).get("permissionDecision", "allow"))


if __name__ == "__main__":
    print(json.dumps([verdict(host, given) for host, given in json.load(sys.stdin)]))
