import csv
import io
import json
import os
import subprocess
import sys

import pytest

import tui_erm
from tests.support.terminal import COMMAND

SETTINGS = {"scenario", "class", "hypotheses", "k", "n", "epsilon", "delta", "noise", "ties", "seed", "trials"}
ESTIMATE = {"value", "low", "high", "method"}


@pytest.fixture
def record(cli):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    def run(line, *more):
        status, out, err = cli(f"{line} --format json", *more)
        assert (status, err) == (0, "")
        return json.loads(out, parse_constant=refuse)

    return run


def test_run_has_the_contracts_keys_and_is_what_python_returns(record):
    found = record("run threshold --trials 1e3 -n 1_00 --seed 3")
    assert found.keys() >= SETTINGS | {"realisable", "bayes_risk", "best_in_class_risk", "approximation_error"}
    assert all(
        found[name].keys() == ESTIMATE for name in ("empirical_risk", "true_risk", "estimation_error", "largest_gap")
    )
    assert all(found[name].keys() == ESTIMATE | {"log10"} for name in ("p_failure", "p_uniform_gap"))
    assert (found["bounds"]["p_uniform_gap"]["value"], found["bounds"]["p_failure_realisable"]) == (
        pytest.approx(16.5109),
        None,
    )
    assert found == tui_erm.as_json(tui_erm.run("threshold", trials=1000, n=100, seed=3))


def test_what_overflows_or_does_not_apply_is_null(record):
    huge, infinite = record("run circle --hypotheses 2^5000 --trials 5"), record("run intervals --trials 5")
    assert (huge["hypotheses"], huge["bounds"]["p_uniform_gap"]["value"]) == ("2^5000", None)
    assert huge["bounds"]["p_uniform_gap"]["log10"] == pytest.approx(5001 * 0.30103 - 0.434294)
    assert (infinite["hypotheses"], infinite["k"], infinite["bounds"]["complexity_term"]) == ("inf", 3, None)
    assert infinite["noise"] == {"positive": 0.2, "negative": 0.1}
    assert record("run circle --hypotheses 2^53 --trials 1")["hypotheses"] == 2**53


def test_a_sweep_is_a_list_of_runs(record, cli):
    assert record("sweep threshold --over n --values 10,1e2 --trials 50") == [
        record(f"run threshold -n {n} --trials 50") for n in (10, 100)
    ]
    rows = list(csv.DictReader(io.StringIO(cli("sweep circle --over hypotheses --values inf,2^2 --format csv")[1])))
    assert [(row["hypotheses"], row["bounds.p_uniform_gap.method"]) for row in rows] == [("inf", ""), ("4", "exact")]


def test_proof_has_the_contracts_keys(record):
    found = record("proof realisable --trials 200")
    assert list(found["realisable"]) == ["failure", "misleading", "union", "bad_power", "bad_exp", "bound"]
    assert found["uniform"].keys() >= {"gap", "union", "bound"}
    assert (found["bad_hypotheses"], found["needed_n"]["realisable"]["actual"], found.keys() > SETTINGS) == (
        80,
        26,
        True,
    )
    noisy = record("proof memorizer")
    assert [noisy["realisable"], noisy["bad_hypotheses"], noisy["needed_n"]["realisable"]] == [None] * 3


def test_certify_names_the_best_model_and_what_it_left_out(record, cli, tmp_path):
    (path := tmp_path / "p.csv").write_text("id,y,=a,b\n" + "".join(f"{i},{i % 2},0,{i % 2}\n" for i in range(1, 21)))
    found = record("certify --label y", path)
    assert (found["n"], found["hypotheses"], found["best"], list(found["left_out"])) == (20, 2, "b", ["id"])
    assert found["models"][1]["binomial_upper"] == pytest.approx(1 - 0.025 ** (1 / 20))
    assert all(part in cli("certify --label y", path)[1] for part in ("at most 0.169", "assumes", "Left out 'id'"))
    assert cli("certify --label y --format csv", path)[1].splitlines()[1].startswith("'=a,10,")


@pytest.mark.parametrize(
    ("line", "shows"),
    [
        ("--version", f"tui-erm {tui_erm.__version__}"),
        ("--help", "snapshot"),
        ("run --help", "--degree N"),
        ("run --help", "--penalty X"),
        ("list", "memorizer, discs"),
        ("lesson", "uniform-convergence"),
        ("lesson overfitting --source", "format = 1"),
        ("run threshold --trials 100", "√(ln(2·61/0.05)/(2·390)) = empirical + 0.099998"),
        ("run threshold -n 4 --trials 100", "0.987405 (on average 1 or more in all, so it says nothing)"),
        ("run threshold -n 3 --trials 100", "1.140157 (1 or more, so it says nothing)"),
        ("sweep intervals --over k --values 1,3 --trials 20", "SRM's pick"),
        ("proof coins", "No proof with a perfect rule"),
        ("bound hoeffding --epsilon 0.1 --delta 5% --hypotheses 61", "ln(2·61/0.05) / (2·0.1²)\n  = 389.99, so 390"),
        ("bound hoeffding -n 1 --delta 0.05 --hypotheses 61", "vacuous"),
    ],
)
def test_output_for_people(cli, line, shows):
    status, out, err = cli(line)
    assert (status, err) == (0, "")
    assert shows in out


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("run square", "one of: circle"),
        ("run", "SCENARIO"),
        ("run threshold --bogus", "--bogus"),
        ("run threshold -n 0", "1 to 1,000,000,000"),
        ("run threshold -n 9^9^9", "not a whole number"),
        ("run threshold -n 9^999999999999", "too large"),
        ("run threshold --epsilon nan", "--epsilon"),
        ("run threshold --delta 1", "below 1"),
        ("run threshold --trials 0", "--trials"),
        ("run threshold --class discs", "needs 'circle'"),
        ("run threshold --class trees", "Choose from: thresholds, memorizer, intervals"),
        ("run threshold --hypotheses 2^1000", "past the limit"),
        ("run threshold --hypotheses inf -n 1e7", "at most 1,000,000"),
        ("run threshold -k 2", "takes --hypotheses"),
        ("run moons --class boosting --depth 7", "use 1 to 6"),
        ("moons --rate=0.1", "'network', 'boosting'"),
        ("run moons --dept 3", "No such option"),
        ("bound vc --degree 3", "No such option"),
        ("run intervals --hypotheses 5", "takes -k"),
        ("run intervals --ties random", "first or worst"),
        ("run memorizer --hypotheses 100", "2^K"),
        ("run missing.toml", "No such file"),
        ("run data.csv", "does not exist"),
        ("sweep threshold --over n --values 10,,20", "not a whole number"),
        ("snapshot threshold --size 10x10", "80x24"),
        ("snapshot threshold -o a.png", ".svg or .txt"),
        ("snapshot threshold --board x", "--board"),
        ("bound hoeffding -n 5", "add two of"),
        ("lesson calculus", "one of: overfitting"),
        ("threshold", "`tui-erm run`"),
    ],
)
def test_bad_input_exits_2_with_one_message(cli, line, names):
    status, out, err = cli(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert names in err


@pytest.mark.parametrize("suffix", [".txt", ".svg"])
def test_a_snapshot_gives_the_same_bytes_for_the_same_seed(tmp_path, suffix):
    def snapshot(seed, **env):
        arguments = ["snapshot", "threshold", "--trials", "200", "--seed", seed, "-o", path := tmp_path / f"s{suffix}"]
        subprocess.run([*COMMAND, *arguments], stdin=subprocess.DEVNULL, env=os.environ | env, check=True)
        return path.read_bytes()

    assert snapshot("1") == snapshot("1", LC_ALL="C", COLUMNS="30", NO_COLOR="1") != snapshot("2")


@pytest.mark.parametrize("line", ["list", "--help", "run circle --format json"])
def test_a_closed_pipe_ends_a_command_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *line.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import tui_erm as t; [getattr(t, name) for name in t.__all__]; t.run('threshold')", "textual plotext scipy"),
        (
            "from tui_erm.cli import main; main(['bound', 'vc', '-n', '9', '--delta', '.1', '--vc-dimension', '2'])",
            "numpy",
        ),
    ],
)
def test_heavy_libraries_load_only_when_needed(code, absent):
    check = f"{code}; import sys; sys.exit(any(name in sys.modules for name in {absent.split()}))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    "line", ["run", "run --format json", "run --format csv", "proof", "sweep --over n --values 2", "snapshot"]
)
def test_every_command_names_the_columns_that_it_left_out(cli, tmp_path, line):
    (path := tmp_path / "t.csv").write_text("row_id,colour,size,y\n7,red,1.5,0\n9,blue,9.5,0\n3,red,2.5,1\n")
    out = cli(f"{line} --label y --trials 5", path)[1]
    assert ("row_id" in out, "colour" in out) == (True, True)


@pytest.mark.parametrize("values", [("-1e308", "1e308"), ("1700000000000001", "1700000000000004"), ("5.5", "5.5")])
def test_a_column_of_extreme_values_still_gets_a_screen(cli, tmp_path, values):
    (path := tmp_path / "t.csv").write_text("x,y\n{0},0\n{1},1\n{0},0\n".format(*values))
    status, out, _ = cli("snapshot --label y --trials 5", path)
    assert (status, "1.7e15" in out) == (0, False)


def test_the_truly_best_k_does_not_depend_on_the_order_of_the_values(record):
    results = record("sweep intervals --over k --values 10,5,4,3 --noise 0 --trials 300")
    assert [each["k"] for each in results if each["srm"]["truly_best"]] == [3]


@pytest.mark.parametrize("values", ["123", 10, [None], []])
def test_a_sweep_from_python_refuses_what_is_not_a_list_of_values(values):
    with pytest.raises(tui_erm.InputError):
        tui_erm.sweep("threshold", "n", values)


@pytest.mark.parametrize("sd", [0, 0.3])
def test_a_median_is_explained_by_noise_or_else_by_rounding(cli, tmp_path, sd):
    lines = ["format = 1", "[distribution]", 'kind = "curve"', f"sd = {sd}", "[[class]]", 'kind = "polynomial"']
    (path := tmp_path / "curve.toml").write_text("\n".join(lines))
    out = cli("run --degree 9 -n 30 --trials 50", path)[1]
    assert ("no finite variance" in out, "rounding" in out) == (sd > 0, sd == 0)


def test_samples_that_drew_every_row_have_no_risk_on_the_rest(cli, tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n1.5,0\n2.5,1\n9.5,1\n")
    line = "run --label y --class logistic --population -n 5 --trials 50"
    assert "mean risk on rows not drawn" in cli(line, path)[1]
    assert {row.split()[-1] for row in cli(f"{line} --each", path)[1].splitlines()[1:]} <= {"none", "0", "0.5", "1"}


def test_the_sizes_picked_are_columns_of_a_csv(cli):
    [row] = csv.DictReader(io.StringIO(cli("run intervals --select srm --trials 20 --format csv")[1]))
    assert sum(float(row[f"picked.{k}"]) for k in (1, 2, 3)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("sweep threshold --over shift --values 0,1 --trials 20", "new points follow the sample's distribution"),
        ("run threshold --holdout 0.5 --trials 1", "changes nothing until select"),
        ("sweep sine --over degree --values 3,9 --trials 20", "Do not compare it with a mean"),
    ],
)
def test_a_report_says_what_could_mislead(cli, line, said):
    assert said in cli(line)[1]


def test_a_category_of_very_many_values_leaves_the_trained_learners_usable(cli, tmp_path):
    rows = [f"town {row % 1500},{row * 37 % 11},{row % 3 % 2}" for row in range(4500)]
    (tmp_path / "towns.csv").write_text("\n".join(["town,x,y", *rows]), "utf-8")
    status, said, _ = cli("run --label y --class logistic --trials 2", tmp_path / "towns.csv")
    assert (status, "100 commonest values of 'town'" in said) == (0, True)


@pytest.mark.parametrize(
    ("flags", "meaning"),
    [
        ("hoeffding -N 100 --delta 95%", "at most δ = 0.95 that some rule's empirical and true risk differ"),
        ("hoeffding -n 900 --epsilon 0.1 --one-sided", "at most δ that some rule's true risk is more than ε above"),
        ("agnostic --epsilon 0.1 --delta 0.05", "that ERM's true risk is more than ε above the best in H"),
    ],
)
def test_a_solved_bound_says_what_it_means(cli, monkeypatch, flags, meaning):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    assert meaning in " ".join(cli(f"bound {flags} --hypotheses 61")[1].split())


def test_a_bound_on_a_count_of_errors_gives_its_upper_limit(record, cli):
    line = "bound hypergeometric --errors 0 -n 50 --vc-dimension 4 --delta 0.05"
    assert record(line)["upper"] == 0.415
    assert "= 83/200\n      = 0.415\n" in cli(line)[1]
    assert "add --errors" in cli("bound binomial -n 50 --hypotheses 4 --delta 0.05")[2]
