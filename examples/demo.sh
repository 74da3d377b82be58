#!/bin/sh
# Serves the made-up sample archive, policy and threads. The arguments go to "gateledger serve".
set -eu
examples=$(dirname "$0")

# Sample rows can never be deleted, so they get a data directory of their own.
unset GATELEDGER_DATABASE_URL GATELEDGER_PEOPLE_DATABASE_URL GATELEDGER_LISTEN_URL
if [ "$(id -u)" = 0 ]; then parent=/var/lib; else parent=${XDG_DATA_HOME:-$HOME/.local/share}; fi
export GATELEDGER_DATA_DIR="${GATELEDGER_DEMO_DIR:-$parent/gateledger-demo}"

gateledger import "$examples/archive"
gateledger policy show >/dev/null 2>&1 || gateledger policy apply "$examples/policy.toml"
# Through Python, because psql need not be on the PATH.
python -c 'import sys, psycopg; psycopg.connect(sys.argv[1], autocommit=True).execute(sys.stdin.read())' \
  "$(gateledger db url)" < "$examples/demo_threads.sql"
exec gateledger serve "$@"
