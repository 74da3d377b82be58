#!/usr/bin/env bash
# Runs the pgTAP files, or those named, with psql alone. It installs db/ into a scratch database: on the server at
# DATABASE_URL if that is set, and otherwise in a cluster of its own.
set -euo pipefail
cd "$(dirname "$0")/.."

find_bin() {
  local folder
  for folder in "${GATELEDGER_PG_BIN:-}" "$(pg_config --bindir 2>/dev/null)" /usr/lib/postgresql/*/bin \
    /usr/pgsql-*/bin /opt/gateledger/postgres/bin "$HOME/.local/share/gateledger-postgres/bin"; do
    [ ! -x "$folder/initdb" ] || { echo "$folder"; return; }
  done
  echo 'No Postgres server was found. Set DATABASE_URL or GATELEDGER_PG_BIN, or run "make postgres".' >&2
  return 1
}

as_postgres() { if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi; }

if [ -n "${DATABASE_URL:-}" ]; then
  trap 'psql -Xq "$DATABASE_URL" -c "drop database if exists $name"' EXIT
else
  bin=$(find_bin)
  PATH="$bin:$PATH"
  home=$(mktemp -d /tmp/gateledger-sql.XXXXXX)
  trap 'as_postgres "$bin/pg_ctl" stop -s -D "$home/data" -m immediate; rm -rf "$home"' EXIT
  [ "$(id -u)" != 0 ] || chown postgres "$home"
  as_postgres "$bin/initdb" -D "$home/data" -U postgres -A trust -E UTF8 --locale C --no-sync >/dev/null
  as_postgres "$bin/pg_ctl" start -s -w -D "$home/data" -l "$home/log" \
    -o "-p 5432 -k $home -c listen_addresses= -c fsync=off"
  DATABASE_URL="postgresql://postgres@/postgres?host=$home&port=5432"
fi

name="gateledger_test_$$_$RANDOM"
scratch() { psql -XqAt -v ON_ERROR_STOP=1 "$DATABASE_URL" -c "\\connect $name" "$@"; }

psql -Xq "$DATABASE_URL" -c "create database $name template template0 encoding 'UTF8'"
scratch -f db/install.sql >/dev/null
scratch -c 'create schema pgtap; grant usage on schema pgtap to public; set search_path = pgtap' -f .tools/pgtap.sql

[ $# != 0 ] || set -- $(find tests/sql -name '*.sql' | sort)
passed=0 failed=0
for file in "$@"; do
  status=0
  output=$(scratch -f "$file" 2>&1) || status=$?
  count=$(grep -c '^ok ' <<<"$output" || true)
  if [ $status = 0 ] && [ "$count" != 0 ] && grep -qx "1\.\.$count" <<<"$output" && ! grep -q '^not ok' <<<"$output"; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    echo "FAILED $file: $count of the plan $(grep -m 1 '^1\.\.' <<<"$output" || true) passed"
    grep -E '^(not ok|#|psql:|DETAIL|HINT|CONTEXT)' <<<"$output" | head -n 40 || true
  fi
done
echo "$passed passed, $failed failed"
[ $failed = 0 ]
