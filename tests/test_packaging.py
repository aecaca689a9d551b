"""Installed outside the checkout, the command still finds its scenarios and lessons."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
UV = os.environ.get("UV") or shutil.which("uv")


@pytest.mark.skipif(not (UV and (ROOT / ".git").exists()), reason="needs uv and a git checkout")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs(source, tmp_path):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    if source == "wheel":
        run(UV, "build", "--quiet", "--out-dir", "dist", ROOT)
    package = next(tmp_path.glob("dist/*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(UV, "venv", "--quiet", "--python", sys.executable, "env")
    run(UV, "pip", "install", "--quiet", "--python", "env", package)
    assert "Tumours" in run("env/bin/tui-erm", "snapshot", "tumours", "--trials", "10")
    assert "overfitting" in run("env/bin/tui-erm", "lesson")
