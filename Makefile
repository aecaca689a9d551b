# Each target installs what it needs: uv into .uv, and the locked dependencies into .venv.
PYTHON ?= python3
UV := .uv/bin/uv
SYNC = $(UV) sync --quiet --locked --inexact --compile-bytecode --python .uv/bin/python
BIN := .venv/bin
COMPILE := $(BIN)/python -m compileall -q tui_erm

.PHONY: run test lint check soak bench picture

run: $(UV)
	@$(SYNC) --extra ssh
	@$(COMPILE)
	@$(BIN)/tui-erm $(ARGS)

test: $(UV)
	$(SYNC) --all-extras --group test
	$(COMPILE)
	UV=$(abspath $(UV)) $(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

lint: $(UV)
	$(SYNC) --all-extras --group lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

check: lint test

# The random tests at full length.
soak:
	SOAK=1 $(MAKE) test ARGS="-k random_use"

bench: $(UV)
	$(SYNC) --all-extras --group bench
	$(COMPILE)
	UV=$(abspath $(UV)) $(BIN)/python -m benchmarks $(ARGS)

picture: $(UV)
	$(SYNC)
	$(BIN)/tui-erm snapshot threshold --size 110x34 --sample 4 -o docs/playground.svg

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tui-erm needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo "Installing into .uv and .venv ..."
	@$(PYTHON) -m venv .uv
	@.uv/bin/python -m pip install --quiet --disable-pip-version-check 'uv>=0.14'
