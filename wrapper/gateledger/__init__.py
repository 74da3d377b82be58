"""The record and the gate for what AI agents are allowed to do.

The rules are in the SQL under db/. This package carries HTTP, MCP and a command line to them.
Its public Python API is `gateledger.client`.
"""
