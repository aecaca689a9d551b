# Each target installs what it needs: uv into .uv, and the locked dependencies into .venv.
PYTHON ?= python3
UV := .uv/bin/uv
SYNC = $(UV) sync --quiet --locked --inexact --compile-bytecode --python .uv/bin/python
BIN := .venv/bin
COMPILE := $(BIN)/python -m compileall -q tui_erm

.PHONY: run test test-oldest test-windows lint wheels check soak bench picture figure font

run: $(UV)
	@$(SYNC) --all-extras
	@$(COMPILE)
	@$(BIN)/tui-erm $(ARGS)

test: $(UV)
	$(SYNC) --all-extras --group test --group browser
	$(COMPILE)
	UV=$(abspath $(UV)) $(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

# The file tests, on the oldest version of each dependency that pyproject.toml allows.
test-oldest: $(UV)
	$(UV) venv --quiet --clear --python .uv/bin/python .oldest
	$(UV) pip compile --quiet --python .oldest --resolution lowest-direct pyproject.toml -o .oldest/versions.txt
	$(UV) pip install --quiet --python .oldest -r .oldest/versions.txt --group test -e .
	.oldest/bin/pytest tests/files $(ARGS)

test-windows: $(UV)
	scripts/test_windows.sh $(ARGS)

lint: $(UV)
	$(SYNC) --all-extras --group lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

wheels: $(UV)
	.uv/bin/python scripts/check_wheels.py $(UV)

check: lint wheels test test-oldest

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

figure: $(UV)
	$(SYNC) --extra figures
	$(BIN)/tui-erm figure threshold --view gap -o docs/figure.svg

DEJAVU ?= /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf
font: $(UV)
	$(UV) run --no-project --python .uv/bin/python --with 'fonttools[woff]' scripts/make_font.py $(DEJAVU)

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tui-erm needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo "Installing into .uv and .venv ..."
	@$(PYTHON) -m venv .uv
	@.uv/bin/python -m pip install --quiet --disable-pip-version-check 'uv>=0.14'
