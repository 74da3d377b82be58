"""What the server and the command line ask of a database before they use it."""

from dataclasses import dataclass
from typing import Any, Final

import psycopg
from psycopg.conninfo import conninfo_to_dict

from gateledger.problem import Problem
from gateledger.schema import script

_INSTALL = 'Run "gateledger db install" as the database\'s owner.'
NO_LEDGER = f"There is no ledger: gateledger is not installed in this database. {_INSTALL}"
# health() is public, so every release of the schema answers this.
VERSION_QUERY: Final = "select (gateledger.health() ->> 'schema_version')::integer"


@dataclass(frozen=True)
class Status:
    version: int
    weakened: list[str]
    beyond_agents: list[str]


def mismatch(found: int) -> str | None:
    """Why this release cannot use a schema of that version, if it cannot."""
    wanted = script.version()
    if found == wanted:
        return None
    remedy = _INSTALL if found < wanted else "Upgrade gateledger, and restart its servers."
    return f"The schema is at version {found}, and this release needs {wanted}. {remedy}"


def installed_version(url: str) -> int:
    """The schema's version, or 0 when gateledger is not installed."""
    with _connect(url) as connection:
        return _version(connection)


def require_version(connection: psycopg.Connection[Any]) -> None:
    """Refuse a schema that is missing, or of another version."""
    found = _version(connection)
    if problem := mismatch(found) if found else NO_LEDGER:
        raise Problem(problem)


def status(url: str) -> Status:
    """The state of a current install, as this login sees it."""
    with _connect(url) as connection:
        require_version(connection)
        (row,) = connection.execute("select * from gateledger_app.install_status()")
    return Status(*row)


def require_current(url: str) -> Status:
    """Also refuse a schema that is weaker than it was installed."""
    found = status(url)
    if found.weakened:
        raise Problem(
            f"{len(found.weakened)} grants or triggers differ from the install:\n  "
            + "\n  ".join(found.weakened[:5])
            + f"\n{_INSTALL}"
        )
    return found


def outside_grants(url: str) -> list[str]:
    """What has been granted around our roles. It needs the owner's login."""
    with _connect(url) as connection:
        return [grant for (grant,) in connection.execute("select * from gateledger_private.outside_grants order by 1")]


def is_installed(url: str) -> bool:
    with _connect(url) as connection:
        ((installed,),) = connection.execute("select to_regnamespace('gateledger_private') is not null")
    return bool(installed)


def may_call(url: str, function: str) -> bool:
    with _connect(url) as connection:
        ((allowed,),) = connection.execute("select has_function_privilege(%s::regproc, 'execute')", [function])
    return bool(allowed)


def _version(connection: psycopg.Connection[Any]) -> int:
    try:
        ((found,),) = connection.execute(VERSION_QUERY)
    except psycopg.errors.InvalidSchemaName:
        return 0
    except psycopg.errors.InsufficientPrivilege:
        raise Problem(
            f"The login {connection.info.user} may not use gateledger. Grant it a gateledger role. "
            f"If it has one, the grants were lost, as in a restore with --no-acl. {_INSTALL}"
        ) from None
    return int(found)


def _connect(url: str) -> psycopg.Connection[tuple[Any, ...]]:
    return psycopg.connect(url, autocommit=True, connect_timeout=conninfo_to_dict(url).get("connect_timeout", 10))
