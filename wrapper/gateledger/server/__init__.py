"""Maps HTTP and MCP onto the SQL. It holds no rule of the domain."""
