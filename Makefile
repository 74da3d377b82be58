PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: help run demo test test-sql coverage lint format docs bench migration postgres

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## /{printf "  make %-10s %s\n", $$1, $$2}' Makefile

run: $(READY) postgres ## Set everything up and serve (ARGS="--port 9000")
	@exec $(BIN)/gateledger serve $(ARGS)

demo: $(READY) postgres ## Serve made-up sample data, from a data directory of its own
	@PATH="$(CURDIR)/$(BIN):$$PATH" exec examples/demo.sh $(ARGS)

test: $(READY)-dev postgres ## Run every test (ARGS="-k scrub")
	@scripts/provide.sh pgtap chromium pgbouncer
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

test-sql: $(READY)-dev ## Run the pgTAP tests alone, in a scratch database on DATABASE_URL's server if given
	@scripts/provide.sh $(if $(DATABASE_URL),,postgres) pgtap
	GATELEDGER_TEST_DATABASE_URL="$$DATABASE_URL" $(BIN)/pytest tests/py/test_pgtap.py $(ARGS)

coverage: $(READY)-dev postgres ## Run the tests, and list the PL/pgSQL statements that they miss
	@scripts/provide.sh pgtap chromium pgbouncer plpgsql_check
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

docs: $(READY)-dev postgres ## Regenerate the SQL reference from the catalog
	$(BIN)/python -m scripts.sql_reference

bench: $(READY)-bench postgres ## Measure against baselines (ARGS=--quick)
	@scripts/provide.sh wrk
	$(BIN)/python -m bench $(ARGS)

migration: $(READY)-dev postgres ## Draft the next migration (NAME=what_changed, FROM=the released commit)
	$(BIN)/python -m scripts.new_migration "$(NAME)" $(or $(FROM),HEAD)

postgres: $(READY)
	@scripts/provide.sh postgres

$(READY): pyproject.toml constraints.txt
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv || { scripts/provide.sh venv && $(PYTHON) -m venv --clear .venv; }
	$(PIP) --editable .
	@touch $@

$(READY)-%: $(READY)
	$(PIP) --editable ".[$*]"
	@touch $@
