"""`positive` is a label, a list of labels, or a cut on an amount."""

import re
import shlex

import pytest

import tui_erm
from tests.support.screens import blank
from tui_erm.errors import InputError
from tui_erm.files.scenarios import to_toml
from tui_erm.ui.screen import share, shell
from tui_erm.ui.state.changes import start

DIGITS = "x,label / " + " / ".join(f"{digit * 1.5},{digit}" for digit in range(10))


def labelled(labels):
    return "label;x / " + " / ".join(f"{label};{row}.25" for row, label in enumerate(labels.split()))


@pytest.mark.parametrize(
    ("labels", "positive", "signs", "names"),
    [
        ("7 8 9 6", "7,8", [1, 1, 0, 0], ("not 7, 8", "7, 8")),
        ("7 8 9", [8, 7.0], [1, 1, 0], ("9", "7, 8")),
        ("cat dog NA", "Cat, NA", [1, 0, 1], ("dog", "cat, NA")),
        ("0 1 2", "1,0", [1, 1, 0], ("2", "0, 1")),
        ("7 8 7,8", "7,8", [0, 0, 1], ("not 7,8", "7,8")),
        ("7 8 7,8", ["7,8", "8"], [0, 1, 1], ("7", "7,8, 8")),
        ("1.5 2.5", "1,5", [1, 0], ("2.5", "1.5")),
        (">50 <=50", "<=50", [0, 1], (">50", "<=50")),
        ("5 10 20", ">10", [0, 0, 1], ("≤ 10", "> 10")),
        ("5 10 20", ">= 10", [0, 1, 1], ("< 10", "≥ 10")),
        ("-5 -1 0.5", "<-1", [1, 0, 0], ("≥ -1", "< -1")),
        ("-inf 10 NA inf", "<=10", [1, 1, 0], ("> 10", "≤ 10")),
        ("$9,500.50 $12,000", ">10,000", [0, 1], ("≤ 10000", "> 10000")),
        ("9.500,50 12.000", ">10.000", [0, 1], ("≤ 10000", "> 10000")),
        ("0.2 0.9", ">=0.5", [0, 1], ("< 0.5", "≥ 0.5")),
    ],
)
def test_it_says_which_rows_are_plus_one(read, labels, positive, signs, names):
    data = read(labelled(labels), positive=positive)
    assert (data.labels.tolist(), data.label_names) == (signs, names)


@pytest.mark.parametrize(("positive", "count"), [("7,8", 2), ([1, 2, 3], 3), (">5", 4), ("<=0", 1)])
def test_it_is_the_same_as_a_key_in_a_saved_file_and_in_a_copied_command(cli, save, tmp_path, positive, count):
    scenario = tui_erm.load(save(DIGITS), label="label", positive=positive)
    head = 'format = 1\n[[class]]\nkind = "stumps"\n[distribution]\nkind = "table"\npath = "data.csv"\nlabel = 2\n'
    written, saved = save(f"{head}positive = {positive!r}", "a.toml"), save(to_toml(scenario, tmp_path), "b.toml")
    copied = shlex.split(shell.join(share.command_words(blank(start(scenario))), windows=False))[1:]
    for arguments in [written], [saved], copied:
        assert f"+1 in {count} row" in "".join(cli("snapshot --trials 2 --size 120x50", *arguments)[1:])


def test_the_screen_names_the_cut(save):
    assert tui_erm.load(save(DIGITS), label="label", positive=">5").notes[0] == "10 rows, 1 feature; +1 is label > 5"


@pytest.mark.parametrize(("positive", "signs"), [("[7, 8]", [1, 0, 1]), ('">7"', [0, 1, 1])])
def test_a_shifted_table_follows_the_first(save, positive, signs):
    save(DIGITS), save("x,label / 1.5,7 / 2.5,12 / 3.5,8", "later.csv")
    table = 'kind = "table"\nlabel = "label"\npath ='
    text = f'format = 1\n[[class]]\nkind = "stumps"\n[shifted]\n{table} "later.csv"\n[distribution]\n{table} "data.csv"'
    assert tui_erm.load(save(f"{text}\npositive = {positive}", "s.toml")).shifted.data.labels.tolist() == signs


@pytest.mark.parametrize(
    "amounts",
    [
        [f"{100 + 7 * at}" for at in range(41)],
        [f"{at / 4}" for at in range(41)],
        ["0,5"] + [f"{at},125" for at in range(1, 41)],
    ],
)
def test_an_amount_is_offered_a_cut_that_halves_it(cli, save, amounts):
    path = save(labelled(" ".join(amounts)))
    status, _, err = cli("run --label label", path)
    assert (status, "looks like an amount, with 41 different numbers" in err) == (2, True)
    cut = re.search(r'--positive "(.+)"', err)[1]
    assert tui_erm.load(path, label="label", positive=cut).distribution.data.positives == 21


@pytest.mark.parametrize(
    ("labels", "positive", "message"),
    [
        ("1 2 3", ">5", "every label in 'label' is ≤ 5: they run from 1 to 3"),
        ("1 2 3+", ">1", "row 4, column 'label': '3\\+' is no number"),
        (" ".join(map(str, range(20))), ">10k", "is '>10k', but .* A cut is written as in"),
    ],
)
def test_a_cut_that_does_not_fit_is_refused(read, labels, positive, message):
    with pytest.raises(InputError, match=message):
        read(labelled(labels), positive=positive)


def test_certify_merges_the_labels_in_a_list(certify):
    found = certify("label,tree / 7,8 / 8,9 / 9,6 / 6,7 / 7,7", positive="7,8")
    assert (found.models[0].errors, found.read["positive"]) == (2, "7, 8")


def test_certify_cuts_predicted_amounts_and_takes_yes_or_no(certify):
    rows = "5,7.5,0,no,1 / 12,9.5,1,yes,1 / 30,11,0,yes,1 / 10,10.5,0,no,1"
    found = certify(f"label,line,tree,net,always / {rows}", positive=">10")
    assert {model.name: model.errors for model in found.models} == {"line": 2, "tree": 1, "net": 0, "always": 2}
    assert "Read 'tree' as yes or no: whether the label is > 10" in found.warnings


@pytest.mark.parametrize(("positive", "calls", "errors"), [("<1", [0, 1, 1], 0), (">=3", [1, 1, 1], 1)])
def test_certify_takes_0_and_1_for_amounts_where_they_may_be(positive, calls, errors):
    assert tui_erm.certify([0, 1, 4], {"count": calls}, positive=positive).models[0].errors == errors


def test_certify_does_not_cut_probabilities_as_amounts():
    with pytest.raises(InputError, match="looks like a probability"):
        tui_erm.certify([5, 20], {"net": [0.1, 0.8]}, positive=">10")
