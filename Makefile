PYTHON ?= python3
BIN := .venv/bin
WORKERS ?= auto

CSS := $(shell find pages -name '*.css')
CSS_FORMAT := $(BIN)/css-beautify --indent-size 2 --end-with-newline --preserve-newlines \
	--disable-newline-between-rules --space-around-combinator

.PHONY: run classroom test check lint format bench record parity pictures notes slides

run: .venv/runtime
	$(BIN)/streamlit run app.py --server.address=localhost $(FLAGS)

# Anyone on this network can connect. Open the Network URL that it prints, so that Share uses it.
classroom: .venv/runtime
	$(BIN)/streamlit run app.py --server.address=0.0.0.0 $(FLAGS)

# Each worker and each server would otherwise compile every module again.
test check: export PYTHONDONTWRITEBYTECODE :=

test: lint
	$(BIN)/pytest --numprocesses=$(WORKERS)

# With the hub off and its cache empty, a test that lacks its `model` mark fails on any machine.
check: lint
	HF_HUB_OFFLINE=1 HF_HUB_CACHE=build/no-model \
	$(BIN)/pytest --numprocesses=$(WORKERS) -m "not browser and not model"

lint: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check pages
	@for file in $(CSS); do $(CSS_FORMAT) $$file | diff -u $$file - || exit 1; done
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/development
	$(BIN)/ruff format .
	$(BIN)/djangofmt pages
	@$(CSS_FORMAT) --replace $(CSS)

bench: .venv/development
	$(BIN)/python -m tests.benchmarks $(ONLY)

slides: .venv/development
	$(BIN)/python -m tests.tools.slides $(FLAGS) $(ONLY)

record parity pictures notes: .venv/development
	$(BIN)/python -m tests.tools.$@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed.")'
	$(PYTHON) -m venv .venv

.venv/runtime: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/development: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@ .venv/runtime
