#!/usr/bin/env bash
# Runs the tests under Wine, with Windows' own Python. `make test-windows` runs it; its arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

for tool in wine micromamba; do
    command -v $tool >/dev/null || { echo "make test-windows needs wine and micromamba, and $tool is missing." >&2; exit 2; }
done

python=$PWD/.wine/python
[ -f "$python/python.exe" ] ||
    micromamba create --quiet --yes --prefix "$python" --platform win-64 --channel conda-forge python=3.11
# Libraries written in Rust need a Windows library that Wine 8 lacks. The tests skip them, but
# polars would import and then fail.
.uv/bin/uv export --quiet --locked --all-extras --no-default-groups --group test --no-emit-project \
    --no-emit-package polars --no-emit-package polars-runtime-32 |
    .uv/bin/uv pip install --quiet --compile-bytecode --requirements - --python .uv/bin/python \
        --target "$python/Lib/site-packages" --python-platform windows --python-version 3.11

export WINEPREFIX=$PWD/.wine/prefix WINEDEBUG=-all
[ -d "$WINEPREFIX" ] || wine wineboot --init
# NumPy needs Microsoft's own C library, which comes with that Python, in place of Wine's.
export WINEDLLOVERRIDES=ucrtbase=n,b
export PYTHONPATH="Z:$PWD"
# Windows' Python cannot take over every kind of Unix descriptor, but it can a pipe.
: | wine "$python/python.exe" -m pytest -p no:cacheprovider "$@" 2>&1 | cat
