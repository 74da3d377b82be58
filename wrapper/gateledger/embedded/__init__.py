"""The private Postgres cluster that is used when no database URL is given."""
