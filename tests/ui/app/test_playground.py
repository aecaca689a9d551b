"""Every key and control, through Textual's Pilot."""

import asyncio
import os
from contextlib import asynccontextmanager

import pytest
from msgspec import Struct
from msgspec.structs import replace
from textual import events

import tui_erm
from tui_erm.core.learners.exact.listed import Listed
from tui_erm.files import scenarios
from tui_erm.files.scenarios import BUILT_IN
from tui_erm.ui import lessons
from tui_erm.ui.app import dialogs
from tui_erm.ui.app.dialogs import Menu, Prompt, Reader
from tui_erm.ui.app.playground import Playground
from tui_erm.ui.lessons import touring
from tui_erm.ui.screen import actions, layout, mouse
from tui_erm.ui.state import changes
from tui_erm.ui.state.state import RESTING_TRIALS, Pace
from tui_erm.ui.views import VIEWS


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def value(self, name):
        return self.app.state.scenario.value(name)

    async def press(self, keys):
        await self.pilot.press(*keys.split())

    async def type(self, text):
        await self.pilot.press(*text, "enter")

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await self.pilot.pause()

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def place(self, text, right=0):
        await self.sees(text)
        row = next(row for row, line in enumerate(self.text.splitlines()) if text in line)
        return self.text.splitlines()[row].index(text) + right, row

    async def click(self, text, right=0, **options):
        await self.pilot.click(offset=await self.place(text, right), **options)


@asynccontextmanager
async def playing(source="threshold", guest=False, **settings):
    origin = tui_erm.load(source)
    state = changes.start(tui_erm.load(origin, **settings).showing(intro=False), origin)
    async with Playground(replace(state, guest=guest), settings).run_test(size=(80, 24)) as pilot:
        yield User(pilot)


@pytest.mark.parametrize(
    ("key", "name", "lower", "same", "higher"),
    [("n", "n", 300, 390, 400), ("e", "epsilon", 0.07, 0.1, 0.15), ("D", "delta", 0.02, 0.05, 0.1)],
)
async def test_arrows_move_the_focused_control_and_come_back(key, name, lower, same, higher):
    async with playing() as user:
        for keys, expected in ((f"{key} left", lower), ("right", same), ("right", higher)):
            await user.press(keys)
            assert user.value(name) == expected


async def test_the_size_runs_past_its_last_grid_to_infinity():
    async with playing(hypotheses=10**7, n=10) as user:
        await user.press("h right")
        await user.sees("∞")
        assert not user.value("hypotheses").finite


async def test_typed_values_and_a_bad_one():
    async with playing("memorizer") as user:
        await user.press("enter")
        await user.type("1e4")
        await user.press("h enter")
        await user.type("100")
        await user.sees("must be inf, or 2^K")
        assert (user.value("n"), str(user.value("hypotheses"))) == (10_000, "∞")
        await user.type("2^20")
        await user.press("n")
        await user.sees("and 20% of new points")


async def test_a_class_change_keeps_the_sample_and_each_class_its_size():
    async with playing("circle") as user:
        await user.sees("and 50% of new points")
        before = user.app.shown.results.shown.sample.x
        await user.press("c")
        await user.until(lambda: (shown := user.app.shown.results.shown) and shown.predictor.cut)
        assert (user.app.shown.results.shown.sample.x == before).all()
        await user.press("h left c c c c")
        assert user.value("hypotheses").count == 61


async def test_views_scenarios_samples_and_the_truth():
    async with playing() as user:
        for keys, shows in (
            ("2", "How far can one sample mislead?"),
            ("f", "Rigged so that a gap exceeds ε: 1 sample in "),
            ("1", "Rigged so that some rule's gap exceeds ε"),
            ("2", "The largest gap here is 10."),
            ("r", "The largest gap here is"),
            ("3 down", "▸Union bound"),
            ("4", "Where does the error come from?"),
            ("1 t", "Its true risk is hidden"),
            ("T s", "▸Memorizer"),
            ("s 3 w", "Bound: Hoeffding"),
            ("g", "eps tolerance 10%"),
        ):
            await user.press(keys)
            await user.sees(shows)
        await user.press("b")
        assert (user.app.state.look.light, user.app.current_theme.dark) == (True, False)


async def test_pause_step_and_pace():
    async with playing() as user:
        await user.until(lambda: user.app.shown.results.settled)
        await user.press("space right")
        await user.sees(" 1 sample")
        await user.press("full_stop full_stop d right")
        await user.sees(" 3 samples")
        await user.press("minus minus plus")
        assert (user.app.state.pace.paused, user.app.state.pace.rate) == (True, 4000)
        await user.press("plus space")
        await user.sees(f"{RESTING_TRIALS:,} samples")


async def test_up_down_and_tab_walk_the_controls():
    async with playing() as user:
        await user.press("down down tab tab tab tab tab right down right down right down left down right down left")
        await user.press("down right down right shift+tab up")
        names = ("noise", "repeats", "shift", "select", "holdout", "ties", "seed")
        assert [user.value(name) for name in names] == [0.01, 2, 0.1, "srm", 0.1, "random", 1]
        assert (user.value("claimed").count, user.app.state.focus) == (1000, "holdout")


async def test_a_broken_assumption_is_named_with_its_count_of_broken_bounds():
    async with playing("coins", n=100) as user:
        await user.press("o 6")
        await user.type("1")
        await user.sees("tells the bound that |H| = 1")
        await user.sees("the bound broke on")
        await user.press("enter")
        await user.type("none")
        await user.sees("Lower claimed")


async def test_being_the_learner_by_keys_mouse_and_typing():
    async with playing() as user:
        await user.press("m right")
        await user.sees("+1 if height ≥ 157")
        x, y = await user.place("─170", right=2)
        await user.pilot.click(offset=(x, y - 2))
        await user.sees("+1 if height ≥ 170")
        await user.press("enter")
        await user.type("threshold:172")
        await user.press("t")
        await user.sees("The true risk of your threshold is 19%")
        await user.press("escape")
        await user.sees("Can ERM's score be trusted?")


async def test_the_other_settings_help_and_lessons():
    async with playing() as user:
        await user.press("o 3")
        await user.type("20%")
        assert user.value("noise") == 0.2
        await user.press("question_mark")
        await user.sees("--ascii")
        await user.press("escape l 1 pagedown pagedown pageup")
        await user.sees("Two kinds of risk")
        await user.press("right home escape")
        assert (user.app.state.playing, user.value("n")) == (None, 50)


async def test_a_lesson_of_ones_own_stays_on_the_menu_and_its_scenario_on_the_list(tmp_path):
    (tmp_path / "marks.toml").write_text(
        scenarios.to_toml(replace(tui_erm.load("threshold"), title="Marks"), tmp_path), "utf-8"
    )
    step = '[[step]]\nscenario = "marks.toml"\ntext = "{}"\n'
    (path := tmp_path / "week.toml").write_text(
        'format = 1\ntitle = "Week 3"\n' + step.format("A.") + step.format("Be.")
    )
    async with playing() as user:
        user.app.change(touring.begin(user.app.state, lessons.load(str(path))))
        await user.press("enter escape")
        await user.sees("▸Marks")
        await user.press("l 1 s l")
        await user.sees("Go back to Week 3, step 2")
        await user.press(str(len(lessons.BUILT_IN) + 2))
        assert (user.app.state.playing.title, user.app.state.playing.index) == ("Week 3", 1)


async def test_the_palette_lists_every_action_and_runs_one():
    async with playing() as user:
        await user.press("ctrl+p")
        assert user.app.screen.options.option_count > len(actions.available(user.app.state))
        await user.press("z z z enter pagedown backspace backspace backspace")
        await user.press("E r r o r s")
        await user.until(lambda: "Errors view" in user.text and "Focus" not in user.text)
        await user.press("enter")
        await user.sees("Where does the error come from?")


@pytest.mark.parametrize(
    ("query", "shows"),
    [
        ("epsilon", "Accuracy: the error we tolerate"),
        ("noise", "The chance that a label is flipped"),
        ("circle", "▸Circle overfitting"),
        ("uniform", "enter "),
    ],
)
async def test_the_palette_finds_controls_scenarios_and_lessons_by_name(query, shows):
    async with playing() as user:
        await user.press("5 ctrl+p")
        await user.type(query)
        await user.sees(shows)
        assert bool(user.app.state.playing) == (query == "uniform")


async def test_settings_outlast_the_wheel_another_scenario_and_a_lesson():
    async with playing(n=77) as user:
        place = await user.place("Memorizer")
        await user.pilot._post_mouse_events([events.MouseScrollDown], offset=place)
        await user.until(lambda: "Circle overfitting" not in user.text)
        await user.click("▸Threshold class")
        assert user.value("n") == 77
        await user.press("l 1 ctrl+p")
        await user.type("Threshold class")
        assert (user.app.state.playing, user.value("n")) == (None, 77)
        await user.press("o end enter")
        assert user.value("n") == 390


async def test_the_mouse_does_it_all():
    async with playing() as user:
        await user.click("Circle overfitting")
        await user.click("class     memorizer")
        x, y = await user.place("δ bad luck")
        await user.pilot.click(offset=(x + 18, y + 1))
        assert (user.app.state.scenario.name, user.value("class"), user.value("delta")) == ("circle", "discs", 0.5)
        await user.pilot._post_mouse_events([events.MouseScrollDown], offset=await user.place("δ bad luck"))
        assert user.value("delta") == 0.3
        await user.click("δ bad luck")
        await user.until(lambda: isinstance(user.app.screen, Prompt))
        await user.pilot.click(offset=(0, 0))
        await user.click("3 Proof")
        await user.click("1 − ε ≤ e^−ε")
        await user.sees("▸1 − ε ≤ e^−ε")
        await user.click("1 Risk")
        await user.click("i details")
        assert user.app.state.detailed


async def test_the_board_by_keys_and_by_mouse():
    async with playing("tradeoff") as user:

        def points():
            return user.app.state.scenario.board.points

        await user.press("5 right up y tab delete")
        assert points() == ((5, 3, -1), (10, 6, -1))
        await user.sees("gives all 4 labellings")
        x, y = await user.place("[o]", right=1)
        await user.pilot.click(offset=(x, y))
        await user.pilot.click(offset=(x + 4, y))
        await user.pilot.mouse_down(offset=(x, y))
        await user.pilot._post_mouse_events([events.MouseMove], offset=(x - 2, y + 1), button=1)
        await user.pilot.mouse_up(offset=(x - 2, y + 1))
        assert points() == ((5, 3, -1), (9, 5, 1), (12, 6, 1))
        await user.pilot.click(offset=(x + 4, y), button=3)
        await user.press("a c c c u")
        await user.sees("No: ")
        await user.press("k k")
        await user.sees("2 intervals")


@pytest.mark.parametrize("key", ["q", "Q", "ctrl+c"])
async def test_quitting_ends_the_thread(key):
    async with playing() as user:
        await user.press(key)
    assert (user.app.return_code, user.app._producer._thread.is_alive()) == (0, False)


async def test_no_number_is_ever_drawn_under_other_settings(monkeypatch):
    scenes = []
    monkeypatch.setattr(
        layout, "draw", lambda scene, *size, draw=layout.draw: scenes.append(scene) or draw(scene, *size)
    )
    async with playing() as user:
        await user.press("right right h left left e right s c d left 2 n left s 4 right")
        await user.until(lambda: user.app.shown.results.run and user.app.shown.state is user.app.state)
    numbered = [scene for scene in scenes if scene.results.run]
    assert len(numbered) > 5
    for scene in numbered:
        asked = scene.results.question.experiment
        assert asked.having(sample=0) == scene.experiment.having(sample=0)
        term = scene.guarantees.term(scene.settings.n)
        assert scene.results.run.bounds.complexity_term == (term if scene.guarantees.finite else None)
        assert scene.results.run.bounds.term == (term and pytest.approx(term, rel=1e-12))  # a difference of two means


async def test_an_error_in_the_simulation_is_a_message_and_the_app_carries_on(monkeypatch):
    async with playing() as user:
        with monkeypatch.context() as broken:
            broken.setattr(Listed, "simulate", lambda *_: 1 / 0)
            await user.press("h left")
            await user.sees("The simulation stopped (ZeroDivisionError")
        await user.press("left i")
        await user.sees("; true 0.19")


async def test_files_are_written_but_never_replaced_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with playing() as user:
        await user.until(lambda: user.app.shown.results.settled)
        await user.press("x 3 enter x 4 enter x 5 enter ctrl+s enter")
        names = ["threshold-risk.csv", "threshold-sample.csv", "threshold-saved.toml", "threshold.svg"]
        assert sorted(path.name for path in tmp_path.iterdir()) == names
        await user.press("right ctrl+s enter")
        assert isinstance(user.app.screen, Menu)
        await user.press("enter")
        assert tui_erm.load("threshold-saved.toml").settings.n == 390
        await user.press("ctrl+s enter 2")
        assert tui_erm.load("threshold-saved.toml").settings.n == 400
        await user.press("ctrl+s")
        await user.type("no/such.toml")
        await user.sees(f"Cannot write no{os.sep}such.toml: No such file or directory.")
        await user.press("escape x 2")
        assert isinstance(user.app.screen, Reader)
        assert user.app.clipboard == "tui-erm threshold -n 400 --seed 0 --sample 0"
        await user.sees(user.app.clipboard)


async def test_an_edited_file_reloads_and_a_broken_one_keeps_the_last(tmp_path):
    original = (BUILT_IN / "threshold.toml").read_text("utf-8")
    (path := tmp_path / "mine.toml").write_text(original)
    async with playing(path, delta=0.2) as user:
        path.write_text(original.replace("n = 390", "n = 77"))
        await user.sees("Reloaded mine")
        assert (user.value("n"), user.value("delta")) == (77, 0.2)
        path.write_text(original.replace("n = 390", "n = = 5"))
        await user.sees(f"line {original.splitlines().index('n = 390') + 1}")
        assert user.value("n") == 77


async def test_a_guest_has_no_action_that_touches_the_host():
    async with playing(guest=True) as user:
        await user.press("x")
        await user.sees("cannot save files")
        await user.press("ctrl+s ctrl+z")
        assert len(user.app.screen_stack) == 1
        await user.press("ctrl+p")
        titles = " ".join(title for title, _ in user.app.screen.choices)
        assert "Quit" in titles
        assert not any(word in titles for word in ("Save", "Export", "Screenshot", "Suspend", "share"))


async def test_a_slider_from_an_earlier_screen_moves_the_control_that_is_there_now():
    async with playing("tradeoff") as user:
        await user.sees("2^16")
        slider = next(
            spot for spot in user.app.surface.canvas.spots if (spot.action, spot.argument) == ("slider", "hypotheses")
        )
        await user.press("s")
        assert mouse.drag(user.app.scene, slider, slider.x, slider.y).scenario.value("k") == 1


async def test_a_view_ticks_until_it_rests(monkeypatch):
    class Frame(Struct, frozen=True):
        number: int = 0

    view = VIEWS["vc"]
    monkeypatch.setattr(view, "tick_seconds", lambda scene: 0.001 if scene.state.kept(Frame).number < 3 else None)
    monkeypatch.setattr(view, "tick", lambda scene: scene.state.keeping(Frame(scene.state.kept(Frame).number + 1)))
    async with playing() as user:
        await user.press("5")
        await user.until(lambda: user.app.shown.state.store == (Frame(3),))


async def test_only_a_view_that_shows_samples_opens_slowly():
    state = changes.start(tui_erm.load("threshold"))
    on_errors = changes.show_view(state, "errors")
    assert (Playground(state).state.pace.trials, Playground(on_errors).state.pace) == (1, Pace())
    async with playing() as user:
        user.app.change(state)
        await user.press("4")
        assert user.app.state.pace == Pace()


def test_a_menu_numbers_only_the_entries_that_a_digit_chooses_and_wraps_clear_of_it():
    assert dialogs._entry(9, "Title\nAbout") == "9  Title\n   About"
    assert [row[:4] for row in dialogs._entry(10, "word " * 20).splitlines()] == ["   w", "   w"]
