PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.txt

.PHONY: run test lint wheel bench screenshots

run: .venv/run.stamp
	@$(BIN)/umpire

test: .venv/dev.stamp
	$(BIN)/pytest -q -n auto

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel:
	PYTHON=$(PYTHON) bash deploy/check-wheel.sh

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks

screenshots: .venv/dev.stamp
	$(INSTALL) --editable '.[screenshots]'
	$(BIN)/python -m tests.screenshots

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml requirements.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml requirements.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/run.stamp
