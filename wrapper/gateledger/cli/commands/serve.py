import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

import click

from gateledger import descriptors
from gateledger.cli import logins, values, welcome
from gateledger.cli.target import Target, pass_target
from gateledger.embedded import instance, upgrade
from gateledger.problem import Problem
from gateledger.server.settings import Settings

_OTHER_CONNECTIONS = 5000


def _setting(flag: str, **details: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """An option that can also be set as GATELEDGER_<FLAG>."""
    variable = "GATELEDGER_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, show_default=True, **details)


@click.command()
@_setting("--host", default="127.0.0.1", help="The address to listen on.")
@_setting("--port", default=8780, type=click.IntRange(0, 65535), help="The port to listen on; 0 takes a free one.")
@_setting(
    "--public-url",
    metavar="URL",
    callback=values.base_url,
    help="Where clients reach this server, as behind a TLS proxy. It may have a path.",
)
@_setting(
    "--pages-url",
    metavar="URL",
    callback=values.base_url,
    help="Where people reach the pages, for links to them, if that is not --public-url.",
)
@_setting(
    "--allowed-host",
    multiple=True,
    metavar="NAME",
    callback=values.hosts,
    help="Another name that may stand in Host. Repeatable.",
)
@_setting("--workers", default=1, type=click.IntRange(1), help="How many processes serve.")
@_setting("--only", type=click.Choice(["agents", "people"]), help="Serve one half: REST and MCP, or the pages.")
@_setting(
    "--people-database-url",
    metavar="URL",
    callback=values.postgres_url,
    help="The pages' own login, beside the agents' in --database-url.",
)
@_setting(
    "--listen-url",
    metavar="URL",
    callback=values.postgres_url,
    help="A direct connection for LISTEN, when the others go through a pooler.",
)
@_setting(
    "--pool-size",
    default=Settings.pool_size,
    type=click.IntRange(1),
    help="Connections for each half and worker.",
)
@_setting(
    "--statement-timeout",
    default=Settings.statement_timeout,
    type=click.FloatRange(0, min_open=True),
    help="Seconds that one database call may take.",
)
@_setting(
    "--max-waiting",
    default=Settings.max_waiting,
    type=click.IntRange(1),
    help="Clients that may wait on one worker.",
)
@pass_target
def command(
    target: Target,
    host: str,
    port: int,
    public_url: str | None,
    allowed_host: list[str],
    workers: int,
    only: str | None,
    people_database_url: str | None,
    **tuning: Any,
) -> None:
    """Serve REST, MCP and the pages. Ctrl-C stops it."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # So that the embedded cluster is stopped too.
    if signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # A closed terminal, but not under nohup.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        name = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        local_url = f"http://{name}:{listener.getsockname()[1]}"
        public_url = public_url or local_url

        if target.database_url:
            agents_url, people_url = target.database_url, people_database_url or target.database_url
        else:
            cluster = stack.enter_context(instance.running(target.data_dir, then_stop=True))
            owner_url, agents_url, people_url = (
                cluster.url(login, instance.DATABASE) for login in (instance.OWNER, instance.AGENTS, instance.PEOPLE)
            )
            upgrade.reassert(cluster, owner_url)
            click.echo(f"The data is in {cluster.data_dir}.")
            if only != "agents":
                target.served_url_file.write_text(tuning["pages_url"] or public_url)
            welcome.greet(owner_url, public_url)

        settings = Settings(
            public_url=public_url,
            agents_url=None if only == "people" else agents_url,
            people_url=None if only == "agents" else people_url,
            data_dir=None if target.database_url else str(target.data_dir.absolute()),
            allowed_hosts=[name, *allowed_host],
            **tuning,
        )
        logins.check(settings)
        click.echo(f"gateledger is listening on {local_url}")
        _run(settings, listener, workers)


def _listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that the one-time key is never printed by a server that cannot start."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise Problem(f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port.") from None
    except TypeError:  # As the socket module refuses a name that it cannot encode.
        raise Problem(f"{host} is not a host name or an address. Choose another --host.") from None


def _run(settings: Settings, listener: socket.socket, workers: int) -> None:
    import uvicorn  # Slow to load, and only this command needs it.
    from uvicorn.supervisors import Multiprocess

    settings.export()
    descriptors.raise_limit(settings.max_waiting + _OTHER_CONNECTIONS)
    # No access log: a URL can hold a search or a one-time link.
    config = uvicorn.Config(
        "gateledger.app:create_app",
        factory=True,
        http="gateledger.server.protocol:BoundedRequest",
        workers=workers,
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=3,
        # Longer than most clients and load balancers keep an idle connection, so none is closed as they reuse it.
        timeout_keep_alive=75,
        # A worker that is only busy must not be killed with its callers' requests in hand.
        timeout_worker_healthcheck=30,
    )
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, [listener]).run()
