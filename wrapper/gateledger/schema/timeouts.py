"""A login's time limits are meant for requests. An install, a restore or a read of the whole record sets them aside."""

from typing import Final

# By way of pg_settings, since only Postgres 17 and later have transaction_timeout.
SET_ASIDE: Final = """
select pg_catalog.set_config(name, '0', true) from pg_catalog.pg_settings
where name in ('statement_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout')
"""
