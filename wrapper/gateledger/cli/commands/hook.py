import click

from gateledger import hook


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, type=click.UNPROCESSED)
def command(words: tuple[str, ...]) -> None:
    """Gate the tool calls of Claude Code, Codex or Gemini CLI."""
    hook.main(list(words))
