"""Only the launcher tunes the process."""

import platform
import subprocess
import sys

import pytest

DRAW = "from tui_erm.cli.commands import dispatch; dispatch('snapshot threshold --trials 10'.split())"
LAUNCH = "import tui_erm.cli; tui_erm.cli.main(['--version'])"
# Whether 10 MB, once freed, stay with the process.
KEEPS_MEMORY = """
import psutil
before = psutil.Process().memory_info().rss
b"x" * (10 << 20)
print(psutil.Process().memory_info().rss - before > 5 << 20)
"""


def last_word(*lines):
    done = subprocess.run([sys.executable, "-c", "\n".join(lines)], capture_output=True, check=True)
    return done.stdout.split()[-1].decode()


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it is glibc's allocator that is tuned")
def test_only_the_launcher_makes_the_allocator_keep_memory():
    assert last_word("import tui_erm; tui_erm.load('threshold')", KEEPS_MEMORY) == "False"
    assert last_word(LAUNCH, KEEPS_MEMORY) == "True"


def test_only_the_launcher_leaves_out_the_manual_of_plotext():
    """The first half also fails once plotext stops importing its manual, and then the stand-ins can go."""
    report = "import sys; print(type(sys.modules['plotext._doc.doc']).__name__)"
    assert last_word(DRAW, report) == "module"
    assert last_word(LAUNCH, DRAW, report) == "SimpleNamespace"
