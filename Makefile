PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: play test lint bench lock

play: $(VENV)/.game
	@$(BIN)/blackjack $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	@for script in benchmarks/bench_*.py; do $(BIN)/python $$script || exit 1; done

# Needs uv. The lock holds names and versions only, so it works with any package index.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file requirements.lock

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or newer is needed. Name one with: make PYTHON=python3.12')"
	$(PYTHON) -m venv $(VENV)

$(VENV)/.game: $(VENV)/pyvenv.cfg pyproject.toml requirements.lock
	@echo "Installing the game into $(VENV), once..."
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/pyvenv.cfg pyproject.toml requirements.lock
	$(INSTALL) --editable ".[dev]"
	@touch $@ $(VENV)/.game
