PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo run test bench constraints

demo: .venv/installed
	$(BIN)/pseudoquote quote bible --count 3
	@echo
	$(BIN)/pseudoquote whowrote "I cannot think, said her ladyship, that so imprudent an attachment can be agreeable to either family; and I am persuaded that your sister's own good sense must tell her the same."

run: .venv/installed
	$(BIN)/pseudoquote run

test: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/pytest

# CORPUS is a folder that `pseudoquote fetch` has filled; without it, the books are downloaded.
# OUTSIDERS may name a folder of other authors' books, laid out the same way.
BOOKS = --corpus "$(or $(CORPUS),$$($(BIN)/pseudoquote fetch))"
OTHERS = $(if $(OUTSIDERS),--outsiders "$(OUTSIDERS)")
bench: export OPENBLAS_NUM_THREADS = 1
bench: .venv/installed-bench
	$(BIN)/python -m benchmarks.speed $(BOOKS) $(OTHERS)
	$(BIN)/python -m benchmarks.quotes $(BOOKS)
	$(BIN)/python -m benchmarks.attribution $(BOOKS) $(OTHERS)
	$(BIN)/python -m benchmarks.load

# Pin the newest version of every dependency.
constraints:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[$*]"
	@touch $@ .venv/installed
