"""A copied command means the same in the shell that it is pasted into."""

import shutil
import subprocess
import sys

import pytest

from tui_erm.ui.screen import shell

WORDS = [
    "-n",
    "2^20",
    "my data.csv",
    r"C:\Users\A B\s.toml",
    "it's",
    "a&b",
    "--ignore=a,b",
    'say "hi"',
    "é",
    "a b\\",
    "",
]
ECHO = [sys.executable, "-c", "import sys; print(ascii(sys.argv[1:]))"]


@pytest.mark.skipif(not shutil.which("sh"), reason="needs sh")
def test_sh_reads_the_words_back_from_one_row_or_several():
    words = [*WORDS, "$HOME", "`id`", "*", "~"]
    for command in (shell.join([*ECHO, *words], False), "\n".join(shell.rows([*ECHO, *words], 30, False))):
        assert subprocess.check_output(["sh", "-c", command], text=True).strip() == ascii(words)


@pytest.mark.skipif(sys.platform != "win32", reason="needs cmd.exe")
def test_cmd_reads_the_words_back():
    (command,) = shell.rows([*ECHO, *WORDS], 30)
    assert subprocess.check_output(command, shell=True, text=True).strip() == ascii(WORDS)


@pytest.mark.parametrize("windows", [True, False])
def test_a_power_and_a_space_are_quoted_alike_everywhere(windows):
    assert shell.join(["a b.toml", "--hypotheses", "2^20"], windows) == '"a b.toml" --hypotheses "2^20"'


def test_a_windows_path_keeps_its_backslashes():
    assert shell.join([r"C:\class\s.toml", r"D:\my class\s.toml"], True) == r'C:\class\s.toml "D:\my class\s.toml"'
