PYTHON ?= python3
BIN := .venv/bin
RUNS := .venv/.runs
DEVELOPS := .venv/.develops

.PHONY: evaluate test lint bench results tuned pins browser

evaluate: $(RUNS)  ## install, then judge the customary bids
	@$(BIN)/fouine-sim evaluate $(ARGS)

test: $(DEVELOPS) browser
	$(BIN)/pytest -q -n 2 --dist loadfile $(ARGS)

lint: $(DEVELOPS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(DEVELOPS)
	$(BIN)/python -m scripts.bench $(PARTS)

results: $(RUNS)
	$(BIN)/python -m scripts.results
	$(BIN)/python -m scripts.tuning

tuned: $(RUNS)  ## search again for the tuned card and its variants
	$(BIN)/python -m scripts.tune

pins: $(DEVELOPS)  ## pin the newest versions that fit pyproject.toml
	$(BIN)/uv pip compile pyproject.toml --extra cluster --group dev --upgrade --quiet \
		--no-header --no-annotate --output-file requirements-dev.txt

browser:
	@sh scripts/install_browser.sh

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "fouine-sim needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

$(RUNS): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(DEVELOPS): pyproject.toml requirements-dev.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt --editable .
	@touch $@ $(RUNS)
