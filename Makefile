PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test benchmark
.DELETE_ON_ERROR:

demo: .venv/installed
	$(BIN)/kithnet replicate examples/synthetic-messages.csv --mutual --largest-component --seed 1 -o out

test: .venv/installed-for-tests
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/pytest -q -n auto

benchmark: .venv/installed-for-tests
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@ .venv/installed
