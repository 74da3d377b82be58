#!/bin/sh
# Serves the made-up sample archive, policy and threads. The arguments go to "gateledger serve".
set -eu
examples=$(dirname "$0")

# Sample rows can never be deleted, so they get a data directory of their own.
unset GATELEDGER_DATABASE_URL GATELEDGER_PEOPLE_DATABASE_URL GATELEDGER_LISTEN_URL
if [ "$(id -u)" = 0 ]; then parent=/var/lib; else parent=${XDG_DATA_HOME:-$HOME/.local/share}; fi
export GATELEDGER_DATA_DIR="${GATELEDGER_DEMO_DIR:-$parent/gateledger-demo}"

# "gateledger db stop" would also stop it under a demo that is already being served.
stop_unless_used() {
  python -c '
import os, pathlib
from gateledger.embedded import cluster, instance
instance.stop_unless_used(cluster.Cluster(pathlib.Path(os.environ["GATELEDGER_DATA_DIR"]).expanduser()))'
}
trap 'stop_unless_used 2>/dev/null' EXIT
trap 'exit 1' HUP INT TERM

gateledger import "$examples/archive" >/dev/null

# Two people, so that one visitor can give both votes of a two-person approval.
password=$(python -c 'import secrets; print(secrets.token_urlsafe(12))')
for name in admin second-reviewer; do
  echo "$password" | gateledger person add "$name" --admin --password-stdin 2>/dev/null ||
    echo "$password" | gateledger person reset "$name" --password-stdin
  gateledger group add finance "$name"
done

# A visitor's changes to the policy are kept, so long as it offers the likes that the data needs.
if ! gateledger policy show 2>/dev/null | grep -q 'standing_scope = "project"'; then
  gateledger policy example coding-agent | cat - "$examples/demo_policy.toml" > "$GATELEDGER_DATA_DIR/policy.toml"
  gateledger policy apply "$GATELEDGER_DATA_DIR/policy.toml" >/dev/null
fi

# Through Python, because psql need not be on the PATH.
cat "$examples/demo_data.sql" "$examples/demo_task.sql" |
  python -c 'import sys, psycopg; psycopg.connect(sys.argv[1], autocommit=True).execute(sys.stdin.read())' \
    "$(gateledger db url)"

cat <<TOUR

All of this data is made up. Sign in as admin or second-reviewer, with the password $password

  /reviews          a command whose like you can allow, an edit beside its precedent, and a refund that needs you both
  /gate_decisions   the ledger: open "Cache product previews for a day" for its precedents
  /activity         every request, each with a link to its task's story

TOUR
if key=$(gateledger key create visitor --scope record,request 2>/dev/null); then
  printf 'A key for an agent of your own, shown only this once: %s\n\n' "$key"
fi
# The server starts Postgres again once it has its port, so a busy port or a wrong flag leaves nothing running.
stop_unless_used
exec gateledger serve "$@"
