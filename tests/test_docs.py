"""Every `sh` and `python` block in the manual runs, in page order, in an empty folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tui_erm.ui.lessons.numbers import NUMBERS
from tui_erm.ui.views import VIEWS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(sh|python|toml)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    if not shutil.which("sh") and any(language == "sh" for language, _ in blocks(page)):
        pytest.skip("needs sh")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    env["PYTHONIOENCODING"] = "utf-8"  # as in a console; on Windows a pipe would get a code page with no ε
    for language, code in blocks(page):
        if language != "toml":
            command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
            done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
            assert done.returncode == 0, done.stderr
        elif named := re.match(r"# (\S+\.toml)\n", code):
            (tmp_path / named[1]).write_text(code, "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_live_number_is_documented():
    manual = (ROOT / "docs" / "files.md").read_text("utf-8")
    table = manual.partition("| Of | Names |")[2].partition("\n\n")[0]
    assert set(re.findall(r"`([^`]+)`", table)) == set(NUMBERS)


@pytest.mark.parametrize("view", VIEWS)
def test_every_part_of_a_view_is_documented(view):
    manual = (ROOT / "docs" / "files.md").read_text("utf-8")
    row = manual.partition("| View | Parts |")[2].partition(f"\n| {view} |")[2].partition("\n")[0]
    assert set(re.findall(r"`([^`]+)`", row)) == set(VIEWS[view].parts)
