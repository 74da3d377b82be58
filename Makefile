PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
TOO_OLD := gateledger needs Python 3.11 or newer, and $(PYTHON) is older or missing. Name one: make PYTHON=python3.12 run

# Without cached bytecode, each of the many Python processes would compile its libraries again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run demo test test-sql mutate coverage lint lint-python lint-sql format generate bench migration
.PHONY: postgres test-tools test-programs

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## /{printf "  make %-10s %s\n", $$1, $$2}' Makefile

run: $(READY) postgres ## Set everything up and serve (ARGS="--port 9000")
	@exec $(BIN)/gateledger serve $(ARGS)

demo: $(READY) postgres ## Serve made-up sample data, from a data directory of its own
	@PATH="$(CURDIR)/$(BIN):$$PATH" exec examples/demo.sh $(ARGS)

test: test-tools ## Run every test (ARGS="-k scrub", or ARGS="-m 'not slow'")
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

test-sql: ## Run the pgTAP tests with psql alone, on DATABASE_URL's server if given (ARGS=FILES)
	@scripts/provide.sh pgtap
	@scripts/test_sql.sh $(ARGS)

mutate: $(READY) postgres ## Break each guarantee in turn, and list those that pgTAP misses (ARGS=WORDS)
	@scripts/provide.sh pgtap
	$(BIN)/python -m scripts.mutate $(ARGS)

coverage: test-tools ## Run the tests, and list the PL/pgSQL statements that they miss
	@scripts/provide.sh plpgsql_check
	$(BIN)/python -m scripts.sql_coverage $(ARGS)

lint: lint-python lint-sql ## Run ruff, mypy, plpgsql_check and pgspot

lint-python: $(READY)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-sql: $(READY)-dev postgres
	@scripts/provide.sh plpgsql_check
	$(BIN)/python -m scripts.lint_sql

format: $(READY)-dev ## Format the Python
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

generate: $(READY) postgres ## Write the dispatcher and the SQL reference from the catalog
	$(BIN)/python -m scripts.generate

bench: $(READY)-bench postgres ## Measure against baselines (ARGS=--quick)
	@scripts/provide.sh wrk pgbouncer
	$(BIN)/python -m bench $(ARGS)

migration: $(READY)-dev postgres ## Draft the next migration (FROM=the released commit)
	$(BIN)/python -m scripts.new_migration $(or $(FROM),HEAD)

test-tools: test-programs $(READY)-dev postgres
	@scripts/provide.sh node_packages frameworks

test-programs:
	@scripts/provide.sh pgtap pg_prove chromium pgbouncer nginx shfmt

postgres: $(READY)
	@scripts/provide.sh postgres

# An environment keeps the Python that made it, so one that is too old is made again.
$(READY): pyproject.toml constraints.txt
	@$(BIN)/python $(IS_NEW_ENOUGH) 2>/dev/null || \
		{ $(PYTHON) $(IS_NEW_ENOUGH) || { echo "$(TOO_OLD)" >&2; exit 1; }; rm -rf .venv; }
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv || { scripts/provide.sh venv && $(PYTHON) -m venv --clear .venv; }
	$(PIP) --editable .
	@touch $@

# An extra has many packages, which uv installs in a tenth of pip's time.
$(READY)-%: $(READY)
	$(PIP) uv
	$(BIN)/uv pip install --quiet --python .venv --constraints constraints.txt --requirements pyproject.toml --extra $*
	@touch $@
