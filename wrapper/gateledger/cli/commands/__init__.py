"""One module a command. Each has a click command named `command`, and the module's name is its name."""
