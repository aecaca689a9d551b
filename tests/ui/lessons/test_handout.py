"""A handout keeps its answers for the key, and each seed has a key of its own."""

import re
from base64 import b64decode

import pytest
from msgspec.structs import replace

import tui_erm
from tui_erm.core.live import ahead
from tui_erm.core.numerics import workers
from tui_erm.core.studies.stream import Stream
from tui_erm.ui import lessons
from tui_erm.ui.screen import handout, spoilers
from tui_erm.ui.screen import share as sharing
from tui_erm.ui.views.words import share

pytest.importorskip("matplotlib")

LESSON = """
format = 1
title = "<b>Mine</b> & {braces}"

[[step]]
title = "<script>alert(1)</script>"
scenario = "circle"
settings = { class = "discs", n = 6 }
show = ["sample", "rule", "target"]
ask = "Is 1 < 2? What is the true risk on these {n} points?"
answer = "{true_risk}"
text = "The explanation."

[[step]]
scenario = "circle"
settings = { class = "discs", n = 6 }
show = ["sample", "rule", "target"]
text = "As we saw, it is {true_risk}. Press {key r}."

[[step]]
scenario = "circle"
settings = { class = "discs" }
show = ["sample"]
ask = "How many points does the bound ask for?"
answer = "{asked.realisable}"
text = "So many."

[[step]]
scenario = "circle"
settings = { class = "discs", n = 77, epsilon = 0.2 }
show = ["sample"]
text = "Now take those {n}."

[[step]]
scenario = "circle"
settings = { class = "discs", n = 6 }
view = "vc"
show = ["board"]
text = "The board has nothing to do with that sample, so it keeps its figure."

[[step]]
ask = "Which?"
choices = ["<i>one</i>", "two"]
correct = 2
text = "Because of the second."
diagram = "<a> --> <b>"
"""


@pytest.fixture
def written(cli, tmp_path):
    def write(flags):
        (tmp_path / "mine.toml").write_text(LESSON, "utf-8")
        status, _, error = cli(f"lesson {flags} --handout", str(tmp_path / "a.html"), str(tmp_path / "mine.toml"))
        assert (status, error) == (0, "")
        page = (tmp_path / "a.html").read_text("utf-8")
        figures = [b64decode(each).decode() for each in re.findall(r'base64,([^"]*)', page)]
        return re.sub(r'base64,[^"]*', "", page), figures

    return write


def true_risk(seed):
    return share(tui_erm.snapshot("circle", class_="discs", n=6, seed=seed, trials=1).scene.results.shown.true)


def test_without_the_key_no_step_gives_an_answer_away_and_users_text_stays_text(written):
    text, figures = written("--seed 7")
    assert not any(secret in text for secret in (true_risk(7), "The explanation", "Because of", "77"))
    assert (len(figures), text.count("Your answer"), "it is ____" in text) == (3, 3, True)
    assert not any("wrong on new points" in each for each in figures)
    assert not re.search(r"<(script|i|a|b)>|https?:", text)
    assert all(each in text for each in ("&lt;script&gt;", "Is 1 &lt; 2?", "{braces}", "<kbd>r</kbd>"))


def test_the_key_has_the_answers_for_its_seed(written):
    text, figures = written("--seed 7 --key")
    assert true_risk(7) != true_risk(0)
    assert all(each in text for each in (f"The answer: {true_risk(7)}", "The explanation", "b, two", "--seed 7"))
    assert all("wrong on new points" in each for each in figures[:2])


@pytest.mark.parametrize(
    ("keys", "seed"),
    [
        ('scenario = "circle"', 7),
        ('scenario = "circle"\nsettings = { sample = 0 }', 0),
        ('scenario = "circle"\nsettings = { seed = 3 }', 3),
        ('scenario = "moons"', 0),
        ('scenario = "circle"\nask = "?"\nchoices = ["a", "b"]\ncorrect = 1\nfree = { sample = true }', 0),
        ('scenario = "circle"\nsettings = { sample = 3 }\nfree = { sample = true }', 7),
    ],
)
def test_a_seed_leaves_a_sample_that_was_picked_for_the_words(keys, seed, tmp_path):
    (path := tmp_path / "a.toml").write_text(f'format = 1\n[[step]]\ntext = "A step."\n{keys}', "utf-8")
    assert lessons.load(str(path)).seeded(7).steps[0].scenario.settings.seed == seed


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("overfitting --key", "--handout"),
        ("--handout a.html", "Name a lesson"),
        ("overfitting --handout a.pdf", ".html"),
    ],
)
def test_flags_that_make_no_sense_are_refused(flags, cause, cli):
    status, _, error = cli(f"lesson {flags}")
    assert (status, cause in error) == (2, True)


def spoilers_of(lesson):
    pages = list(handout._sheets(lesson, lambda share: None))
    return [spoilers.find(page, pages) for page in pages]


def test_a_curve_at_another_n_hides_its_truth_and_the_sample_keeps_its_figure(cli, tmp_path):
    assert cli("lesson no-free-lunch --handout", str(tmp_path / "a.html"))[0] == 0
    sections = (tmp_path / "a.html").read_text("utf-8").split("<section>")[1:]
    figures = [b64decode("".join(re.findall(r'base64,([^"]*)', each))).decode() for each in sections]
    assert figures[0]
    assert not any("true risk" in each or "floor" in each for each in figures[:4])
    assert "true risk" in figures[4]  # of another world
    assert "30%" not in "".join(sections)


def test_a_band_before_the_question_hides_its_truth_and_the_proof_keeps_it():
    lesson = lessons.load("overfitting")
    band, proof, enough = (lesson.steps[number - 1] for number in (9, 11, 15))
    assert [each.truth for each in spoilers_of(replace(lesson, steps=(band, proof, enough)))] == [True, False, False]


@pytest.mark.parametrize(("k", "kept_back"), [(3, True), (5, False)])
def test_an_earlier_step_is_not_set_to_the_answer(k, kept_back):
    lesson = lessons.load("vc-dimension")
    bound, question = lesson.steps[8:10]
    assert bound.scenario.value("k") == 5
    bound = replace(bound, scenario=bound.scenario.changed({"k": k}))
    found = spoilers_of(replace(lesson, steps=(bound, question)))[0]
    assert ("k" in found.numbers, found.figure) == (kept_back, kept_back)


def test_the_rule_that_a_question_hides_is_not_drawn_in_another_step():
    lesson = lessons.load("learners")
    line, question, penalised = (lesson.steps[number - 1] for number in (1, 3, 11))
    found = spoilers_of(replace(lesson, steps=(line, question, penalised)))
    assert [each.figure for each in found] == [False, False, True]


@pytest.mark.filterwarnings("error:constrained_layout")
def test_a_stack_of_charts_has_room(monkeypatch):
    monkeypatch.setattr(handout, "FEW_TRIALS", 10)
    lesson = lessons.load("learners")
    tuning = replace(lesson.steps[12], answer="50")
    assert "<img" in handout.page(replace(lesson, steps=(tuning,)), "", False, lambda share: None)


def trained_twice(tmp_path):
    """Another class and another scenario come between two steps that need the same trials."""
    step = '[[step]]\ntext = "A step."\nscenario = "{}"\nview = "train"\nsettings = {{ class = "{}" }}\n'
    steps = [("moons", "logistic"), ("sine", "polynomial"), ("moons", "boosting"), ("moons", "logistic")]
    (path := tmp_path / "a.toml").write_text("format = 1\n" + "".join(step.format(*each) for each in steps), "utf-8")
    return lessons.load(str(path))


def test_all_cores_give_the_numbers_of_one(tmp_path, monkeypatch):
    asked_for = set()

    def on_two_cores(function, items, count, *others, **options):
        asked_for.add(count)
        return workers.in_order(function, items, 2, *others, **options)

    monkeypatch.setattr(handout, "FEW_TRIALS", 200)
    monkeypatch.setattr(ahead, "in_order", on_two_cores)
    pages = handout._sheets(trained_twice(tmp_path), lambda share: None)
    assert (asked_for, [page.number for page in pages]) == ({"auto"}, [1, 2, 3, 4])
    for page in pages:
        assert page.asked.results.scores == sharing.settled(page.asked.state).results.scores


def test_no_trial_is_run_twice(tmp_path, monkeypatch):
    drawn, batches = [], Stream.batches

    def noting(stream, indices):
        drawn.extend((stream, index) for index in indices)
        return batches(stream, indices)

    monkeypatch.setattr(handout, "FEW_TRIALS", 50)
    monkeypatch.setattr(workers, "cores", lambda: 1)
    monkeypatch.setattr(Stream, "batches", noting)
    handout._sheets(trained_twice(tmp_path), lambda share: None)
    assert len(drawn) == len(set(drawn)) > 0


def test_an_answer_takes_the_screens_trials_unless_they_are_costly():
    cheap, costly = tui_erm.load("threshold").experiment, tui_erm.load("moons", class_="network").experiment
    assert handout._trials_for_answer(cheap) == 100_000
    assert handout.FEW_TRIALS <= handout._trials_for_answer(costly) <= 20_000
