#!/usr/bin/env bash
# Installs the named programs, unless this machine has them: from its package manager or, for
# Postgres without root, from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo "$@"; fi; }

# apt refuses to run twice at once, so the jobs of a parallel make take turns. A service that it starts must not
# inherit the lock.
apt_get() {
  as_root flock --close scripts/provide.sh env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >/dev/null
}
apt_update() { [ -n "${updated:-}" ] || { has apt-get && apt_get update && updated=yes; }; }
apt_install() { apt_update && apt_get install -y --no-install-recommends "$@"; }

# The Postgres that Debian's extension packages are built for.
debian_major() { apt-cache depends postgresql | sed -n 's/.*Depends: postgresql-\([0-9]*\)$/\1/p'; }

have_postgres() { .venv/bin/python -c 'import sys, gateledger.embedded.binaries as b; sys.exit(not b.find())'; }
get_postgres() {
  [ -z "${GATELEDGER_PG_BIN:-}" ] || return 1
  apt_install postgresql && have_postgres && return
  has dnf && as_root dnf install -y -q postgresql-server postgresql-contrib && have_postgres && return
  has brew && brew install postgresql@18 && return

  local prefix="$HOME/.local/share/gateledger-postgres" conda
  if [ "$(id -u)" = 0 ]; then
    prefix=/opt/gateledger/postgres
    id postgres >/dev/null 2>&1 || useradd --system postgres
  fi
  for conda in micromamba mamba conda; do
    has "$conda" && "$conda" create -y -q -p "$prefix" --override-channels -c conda-forge postgresql && return
  done
  return 1
}

# pgTAP is one SQL file that loads into any Postgres, so unpacking it needs no root.
have_pgtap() { [ -f .tools/pgtap.sql ]; }
get_pgtap() {
  mkdir -p .tools
  if [ -z "$(pgtap_script)" ] && has apt-get; then
    [ "$(id -u)" != 0 ] || apt_update
    (cd .tools && apt-get download -qq "postgresql-$(debian_major)-pgtap" && dpkg -x ./*pgtap*.deb deb)
  fi
  cp "$(pgtap_script)" .tools/pgtap.sql
}
pgtap_script() {
  find .tools/deb /usr/share/postgresql /usr/share/pgsql /usr/pgsql-* "$(pg_config --sharedir 2>/dev/null)" \
    -name 'pgtap--*.sql' ! -name 'pgtap--*--*' 2>/dev/null | sort -V | tail -n 1
}

have_pg_prove() { has pg_prove; }
get_pg_prove() { apt_install libtap-parser-sourcehandler-pgtap-perl; }

have_plpgsql_check() { compgen -G '/usr/lib/postgresql/*/lib/plpgsql_check.so' >/dev/null; }
get_plpgsql_check() { apt_update && apt_install postgresql "postgresql-$(debian_major)-plpgsql-check"; }

have_chromium() { has chromium-headless-shell || has chromium || has chromium-browser || has google-chrome; }
get_chromium() { apt_install fonts-dejavu-core chromium-headless-shell || apt_install fonts-dejavu-core chromium; }

have_pgbouncer() { has pgbouncer || [ -x /usr/sbin/pgbouncer ]; }
get_pgbouncer() { apt_install pgbouncer; }

have_nginx() { { has nginx || [ -x /usr/sbin/nginx ]; } && has openssl; }
get_nginx() { apt_install nginx-light openssl; }

have_shfmt() { has shfmt; }
get_shfmt() { apt_install shfmt; }

# Each folder of tests/node has the real JavaScript clients or servers that some tests run.
node_folders() { find tests -maxdepth 3 -path 'tests/node/*' -name package-lock.json -exec dirname {} +; }
is_installed_in() { [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ]; }
have_node_packages() { for folder in $(node_folders); do is_installed_in "$folder" || return 1; done; }
get_node_packages() {
  has npm || apt_install nodejs npm || return 1
  for folder in $(node_folders); do
    is_installed_in "$folder" || (cd "$folder" && npm ci --silent --no-audit --no-fund --ignore-scripts) || return 1
  done
}

# A second environment, with the client alone beside the agent frameworks that examples/frameworks is written for.
have_frameworks() {
  [ -f .tools/frameworks/ready ] &&
    [ -z "$(find wrapper client examples/frameworks -newer .tools/frameworks/ready -type f ! -name '*.pyc')" ]
}
get_frameworks() {
  .venv/bin/python -m venv --without-pip .tools/frameworks &&
    .venv/bin/uv pip install --quiet --python .tools/frameworks --reinstall-package gateledger-client \
      --requirements examples/frameworks/requirements.txt ./client &&
    touch .tools/frameworks/ready
}

have_wrk() { has wrk; }
get_wrk() { apt_install wrk; }

have_venv() { python3 -c 'import ensurepip' 2>/dev/null; }
get_venv() { apt_install python3-venv; }

for program in "$@"; do
  "have_$program" && continue
  echo "Installing ${program}…" >&2
  if ! { "get_$program" && "have_$program"; }; then
    echo "Could not install $program. Install it with your package manager, and run this again." >&2
    [ "$program" != postgres ] || .venv/bin/python -c '
import sys, gateledger.embedded.binaries as b
try: b.require()
except Exception as problem: sys.exit(str(problem))'
    exit 1
  fi
done
