"""Checks an export against checkpoints, with no database. The sealed log itself is in db/functions/audit."""
