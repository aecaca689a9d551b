"""`serve --lead`: the lecturer on a pty, and guests on loopback."""

import asyncio
import csv
import re
import shutil
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

import tui_erm
from tests.support.guests import opened, ssh_command, until
from tests.support.terminal import COMMAND, Terminal

LESSON = """format = 1
[[step]]
scenario = "threshold"
text = "Good morning."
[[step]]
scenario = "circle"
ask = "What is the true risk?"
answer = "{true_risk}"
tolerance = 5
text = "Half of all points."
[[step]]
ask = "Which is larger?"
choices = ["A mouse", "A whale"]
correct = 2
text = "By far."
[[step]]
scenario = "threshold"
each = "{true_risk}"
text = "Yours is {true_risk}."
"""
TICKET = "0123456789abcdef" * 2


def leading(folder, *options):
    (folder / "lesson.toml").write_text(LESSON, "utf-8")
    command = [*COMMAND, "serve", "--port", "0", "--lesson", "lesson.toml", "--lead", *options]
    return Terminal(command, cwd=folder, env={"PYTHONPATH": str(Path(tui_erm.__file__).parents[1])})


async def test_a_class_follows_guesses_draws_and_is_counted(tmp_path):
    async def lecturer_sees(text):
        await until(lambda: not lecturer.read(0) and text in lecturer.text)

    async def move_on(text):
        lecturer.send("\r")
        await asyncio.gather(lecturer_sees(text), *(tab.sees(text) for tab in tabs))

    async with AsyncExitStack() as stack:
        lecturer = stack.enter_context(leading(tmp_path, "--web"))
        await lecturer_sees("0 guests")
        link = re.search(r"http://\S+/", lecturer.text)[0]
        tabs = [await stack.enter_async_context(opened(link)) for _ in range(2)]
        await lecturer_sees("2 guests")
        await tabs[0].sees("Good morning.")
        await tabs[0].type("\x1b")
        await tabs[0].sees("Press 0 to rejoin")

        await move_on("What is the true risk?")
        await tabs[0].type("10\r48\r")
        await tabs[1].type("rude words\r")
        for guess in ("20", "\x7f\x7f30"):  # one guest, who comes late, and twice
            async with opened(link, ticket=TICKET) as late:
                await late.sees("What is the true risk?")
                await late.type(guess)
                await late.sees(f"{guess[-2:]}_")
        await lecturer_sees("3 answered. The median guess is 39%. 1 gave no number.")
        assert "guesses" not in tabs[0].text

        await move_on("The median guess is 39%.")
        assert not any("Half of all" in screen.text for screen in (lecturer, *tabs))
        await move_on("The answer: 50%")
        await tabs[0].sees("Right.")
        await lecturer_sees("1 of 3 right")

        await move_on("Which is larger?")
        await tabs[0].type("b")
        await tabs[1].type("ab")
        await lecturer_sees("b   2 █")
        await move_on("b   2 █")
        await move_on("By far.")
        await move_on("Yours is")
        await lecturer_sees("2 guests, 2 samples")

        lecturer.send("q3\r")
        await lecturer_sees("Wrote counts.csv")
        lecturer.send("q2")
        await until(lambda: not lecturer.read(0) and lecturer.process.poll() is not None)
        assert (lecturer.wait_for_exit(), lecturer.restored) == (0, True), lecturer.text
        assert "the server was stopped" in await tabs[0].closes()
        assert (b"rude" in lecturer.output, b"Traceback" in lecturer.output) == (False, False)

    with (tmp_path / "counts.csv").open(encoding="utf-8") as file:
        rows = [(row["step"], row["what"], row["value"] + row["unit"], row["count"]) for row in csv.DictReader(file)]
    guesses = [("2", "guess", value, "1") for value in ("30.0%", "48.0%", "%")]
    assert rows[:5] == [*guesses, ("3", "choice", "1", "0"), ("3", "choice", "2", "2")]
    assert sum(int(count) for step, what, _, count in rows if (step, what) == ("4", "true_risk")) == 2


def test_a_class_answers_over_ssh(tmp_path):
    pytest.importorskip("asyncssh", exc_type=ImportError)
    if not shutil.which("ssh"):
        pytest.skip("needs the OpenSSH client")
    with leading(tmp_path, "--host-key", "key") as lecturer:
        lecturer.wait_for("0 guests")
        port = re.search(r"ssh -p (\d+) 127.0.0.1", lecturer.text)[1]
        with Terminal(ssh_command(port)) as guest:
            guest.wait_for("Good morning.")
            lecturer.send("\r")
            guest.wait_for("Type your guess")
            guest.send("90\r")
            lecturer.wait_for("The median guess is 90%.")
            lecturer.send("\r\r")
            guest.wait_until(lambda: not lecturer.read(0) and "Too high." in guest.text)
            lecturer.send("\x03")
            guest.wait_for("the server was stopped")
        assert (lecturer.wait_for_exit(), lecturer.restored) == (0, True), lecturer.text
