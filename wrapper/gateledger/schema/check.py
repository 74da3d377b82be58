"""What the server asks of a database before it serves."""

from dataclasses import dataclass

import psycopg

from gateledger.problem import Problem
from gateledger.schema import script

_INSTALL = 'Run "gateledger db install" as the database\'s owner.'
NO_LEDGER = f"There is no ledger: gateledger is not installed in this database. {_INSTALL}"


@dataclass(frozen=True)
class Status:
    version: int
    weakened: list[str]
    beyond_agents: list[str]


def status(url: str) -> Status | None:
    """The state of the install as this login sees it, or None when there is none."""
    with psycopg.connect(url, autocommit=True, connect_timeout=10) as connection:
        try:
            (row,) = connection.execute("select * from gateledger_private.install_status()")
        except psycopg.errors.InvalidSchemaName:
            return None
        except psycopg.errors.InsufficientPrivilege:
            raise Problem(
                f"The login {connection.info.user} may not use gateledger. Grant it a gateledger role. "
                f"If it has one, the grants were lost, as in a restore with --no-acl. {_INSTALL}"
            ) from None
    return Status(*row)


def is_installed(url: str) -> bool:
    with psycopg.connect(url, autocommit=True, connect_timeout=10) as connection:
        ((installed,),) = connection.execute("select to_regnamespace('gateledger_private') is not null")
    return bool(installed)


def require_current(url: str) -> Status:
    """Refuse a schema that is missing, of another version, or weaker than it was installed."""
    found, wanted = status(url), script.version()
    if found is None:
        raise Problem(NO_LEDGER)
    if found.version != wanted:
        remedy = _INSTALL if found.version < wanted else "Upgrade gateledger."
        raise Problem(f"The schema is at version {found.version}, and this release needs {wanted}. {remedy}")
    if found.weakened:
        raise Problem(
            f"{len(found.weakened)} grants or triggers differ from the install:\n  "
            + "\n  ".join(found.weakened[:5])
            + f"\n{_INSTALL}"
        )
    return found


def may_call(url: str, function: str) -> bool:
    with psycopg.connect(url, autocommit=True, connect_timeout=10) as connection:
        ((allowed,),) = connection.execute("select has_function_privilege(%s::regproc, 'execute')", [function])
    return bool(allowed)
