#!/bin/sh
# Serves the made-up sample archive. The arguments go to "gateledger serve".
set -eu
examples=$(dirname "$0")

# Sample rows can never be deleted, so they get a data directory of their own.
unset GATELEDGER_DATABASE_URL GATELEDGER_PEOPLE_DATABASE_URL GATELEDGER_LISTEN_URL
if [ "$(id -u)" = 0 ]; then parent=/var/lib; else parent=${XDG_DATA_HOME:-$HOME/.local/share}; fi
export GATELEDGER_DATA_DIR="${GATELEDGER_DEMO_DIR:-$parent/gateledger-demo}"

gateledger import "$examples/archive"
exec gateledger serve "$@"
