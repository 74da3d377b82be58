import click

from gateledger.cli.listing import print_rows
from gateledger.cli.target import Target, pass_target

_REVIEWERS = click.option("--reviewers", is_flag=True, help="The webhook that announces threads to people.")


@click.group()
def command() -> None:
    """Manage the webhooks that tell programs of threads."""


@command.command("set")
@click.argument("words", nargs=-1, metavar="[KEY_NAME] URL")
@_REVIEWERS
@pass_target
def set_(target: Target, words: tuple[str, ...], reviewers: bool) -> None:
    """Set where a key, or the reviewers, hear of threads. It prints the signing secret."""
    if len(words) != (1 if reviewers else 2):
        raise click.UsageError("Give KEY_NAME URL, or --reviewers URL.")
    click.echo(target.value("select gateledger.set_webhook(%s, %s)", None if reviewers else words[0], words[-1]))


@command.command()
@click.argument("key_name", required=False)
@_REVIEWERS
@pass_target
def rotate(target: Target, key_name: str | None, reviewers: bool) -> None:
    """Print a new signing secret. For a day the old one signs too, and no delivery is lost."""
    click.echo(target.existing().value("select gateledger.rotate_webhook(%s)", _chosen(key_name, reviewers)))


@command.command()
@click.argument("key_name", required=False)
@_REVIEWERS
@pass_target
def remove(target: Target, key_name: str | None, reviewers: bool) -> None:
    """Remove a webhook, with its secret and its deliveries."""
    target.existing().value("select gateledger.remove_webhook(%s)", _chosen(key_name, reviewers))


def _chosen(key_name: str | None, reviewers: bool) -> str | None:
    if reviewers == (key_name is not None):
        raise click.UsageError("Give KEY_NAME or --reviewers.")
    return key_name


@command.command("list")
@pass_target
def list_(target: Target) -> None:
    """List the webhooks, with how their deliveries stand."""
    print_rows(
        target,
        """
        select coalesce(w.key_name, '(reviewers)') as key, w.url,
          count(*) filter (where status = 'delivered') as delivered,
          count(*) filter (where status = 'pending') as pending,
          count(*) filter (where status = 'failed') as failed,
          (array_agg(last_result order by created_at desc) filter (where last_result is not null))[1] as last_result,
          w.gone_at
        from gateledger.webhooks w
        left join gateledger.webhook_deliveries d on d.key_name is not distinct from w.key_name
        group by w.key_name, w.url, w.gone_at order by w.key_name
        """,
        'No webhooks yet. "webhook set" makes one.',
    )
