PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo run test lint bench soak

demo: .venv/with-demo
	$(BIN)/wanderbot demo $(ARGS)

run: .venv/with-run
	$(BIN)/wanderbot run

test: .venv/with-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/with-dev
	@$(BIN)/python -m bench $(ARGS)

soak: .venv/with-dev
	WANDERBOT_KILLS=200 $(BIN)/pytest -s tests/process/test_crashes.py

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit("Wanderbot needs Python 3.11 or later. Try: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/with-run: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) .
	@touch $@

.venv/with-demo: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) '.[demo]'
	@touch $@

.venv/with-dev: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) '.[demo,dev]'
	@touch $@
