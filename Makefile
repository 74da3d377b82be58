PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
TEST_TOOLS := pgtap pg_prove chromium pgbouncer nginx shfmt node_packages frameworks
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: help run demo test test-sql mutate coverage lint format generate bench migration postgres

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## /{printf "  make %-10s %s\n", $$1, $$2}' Makefile

run: $(READY) postgres ## Set everything up and serve (ARGS="--port 9000")
	@exec $(BIN)/gateledger serve $(ARGS)

demo: $(READY) postgres ## Serve made-up sample data, from a data directory of its own
	@PATH="$(CURDIR)/$(BIN):$$PATH" exec examples/demo.sh $(ARGS)

test: $(READY)-dev postgres ## Run every test (ARGS="-k scrub", or ARGS="-m 'not slow'")
	@scripts/provide.sh $(TEST_TOOLS)
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

test-sql: ## Run the pgTAP tests with psql alone, on DATABASE_URL's server if given (ARGS=FILES)
	@scripts/provide.sh pgtap
	@scripts/test_sql.sh $(ARGS)

mutate: $(READY) postgres ## Break each guarantee in turn, and list those that pgTAP misses (ARGS=WORDS)
	@scripts/provide.sh pgtap
	$(BIN)/python -m scripts.mutate $(ARGS)

coverage: $(READY)-dev postgres ## Run the tests, and list the PL/pgSQL statements that they miss
	@scripts/provide.sh $(TEST_TOOLS) plpgsql_check
	$(BIN)/python -m scripts.sql_coverage $(ARGS)

lint: $(READY)-dev postgres ## Run ruff, mypy, plpgsql_check and pgspot
	@scripts/provide.sh plpgsql_check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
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

postgres: $(READY)
	@scripts/provide.sh postgres

$(READY): pyproject.toml constraints.txt
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv || { scripts/provide.sh venv && $(PYTHON) -m venv --clear .venv; }
	$(PIP) --editable .
	@touch $@

$(READY)-%: $(READY)
	$(PIP) --editable ".[$*]"
	@touch $@
