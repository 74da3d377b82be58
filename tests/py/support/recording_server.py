"""A stdio MCP server that writes each line it gets to a file, and answers every request: python THIS FILE"""

import json
import os
import sys

with open(sys.argv[1], "ab", buffering=0) as record:  # noqa: PTH123
    for line in sys.stdin.buffer:
        record.write(line)
        message = json.loads(line)
        params = message.get("params", {})
        tool, result = params.get("name", ""), {"content": [{"type": "text", "text": "done"}]}
        if "id" not in message or "slow" in tool:
            continue
        if "crash" in tool:
            sys.exit(7)
        if "noisy" in tool:
            sys.stderr.write("noise\n" * 5_000_000)
        if "environment" in tool:
            result["environment"] = dict(os.environ)
        if "failing" in tool:
            result["isError"] = True
        if "curious" in tool and "inputResponses" not in params:
            result = {"resultType": "input_required", "requestState": "asked once"}
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)
