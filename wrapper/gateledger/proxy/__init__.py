"""`gateledger proxy`: a stdio MCP server that relays to another, and lets a tool call by only with permission."""
