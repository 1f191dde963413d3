PYTHON ?= python3
BIN := .venv/bin

.PHONY: evaluate test quick lint windows pythons oldest newest arm bench results pocket tuned solved messages pins tools browser webkit

evaluate:  ## install, then judge the customary bids
	@$(PYTHON) start.py evaluate $(ARGS)

test: browser
	$(PYTHON) start.py test $(ARGS)

quick: browser  ## all but the slow tests
	$(PYTHON) start.py test -m "not slow" $(ARGS)

lint: tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@sh scripts/install_eslint.sh
	node_modules/.bin/eslint .

# Other platforms. FOUINE_SIM_PLATFORMS says where their environments are kept.
windows arm:
	bash scripts/platforms/$@.sh $(ARGS)

webkit: tools  ## the coach's games, in the engine of an iPhone's browsers
	bash scripts/platforms/webkit.sh $(ARGS)

pythons: oldest newest

oldest newest:
	bash scripts/platforms/pythons.sh $@ $(ARGS)

bench: tools
	$(BIN)/python -m scripts.bench $(PARTS)

results: tools
	$(BIN)/python -m scripts.results
	$(BIN)/python -m scripts.measure_cards
	$(BIN)/python -m scripts.solving.figures
	$(BIN)/python -m scripts.measure_tables
	$(BIN)/python -m scripts.measure_tutor

pocket: tools  ## search again for the two pocket cards
	$(BIN)/python -m scripts.search_pocket

tuned: tools  ## search again for the tuned card and its variants
	$(BIN)/python -m scripts.search_cards

solved: tools  ## learn the weights of the bidder solved again
	$(BIN)/python -m scripts.solving $(ARGS)

messages: tools  ## put new messages in the French catalog, and list those with no French
	$(BIN)/python -m scripts.messages

pins: tools  ## pin the newest versions that fit pyproject.toml, for every platform
	$(BIN)/uv pip compile pyproject.toml --extra cluster --group dev --upgrade --quiet \
		--universal --python-version 3.11 --no-header --no-annotate --output-file requirements-dev.txt

tools:
	@$(PYTHON) start.py tools

browser:
	@sh scripts/install_browser.sh
