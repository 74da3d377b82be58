"""The command's entry point."""

import sys


def main() -> None:
    # The hook starts for every tool call of a coding agent, so it does not wait for click to load.
    if sys.argv[1:2] == ["hook"]:
        from gateledger import hook

        hook.main(sys.argv[2:])

    from gateledger.cli.main import main as commands

    commands(prog_name="gateledger")


if __name__ == "__main__":
    main()
