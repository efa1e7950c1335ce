PYTHON ?= python3
BIN := .venv/bin

.PHONY: chat test lint docs

chat: .venv/.base
	@$(BIN)/advisor chat $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n auto $(ARGS)

docs: .venv/.test
	REWRITE_DOCS=1 $(BIN)/pytest tests/test_docs.py

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv; this happens once." >&2
	@$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@
