"""A faulty file gets a message that says where the fault is."""

import contextlib
import csv
import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tui_erm
from tui_erm.errors import InputError
from tui_erm.files.tables import rows

GOOD = "1,1\n0,0\n" * 6


@pytest.fixture(params=["read", "certify"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        (gzip.compress(GOOD.encode(), mtime=0), "not a text file"),
        ("label,tree\n", "no rows under its header"),
        ("label\n1\n0\n", "only one column"),
        ("Title\ntruth,tree\n1,1\n", "no column 'label'.* The columns are 'truth', 'tree'"),
        ("kind,tree\nother,other\nlabel,other\nlabel,label\n", "no column 'label'"),
        ("label,label,tree\n1,1,0\n", "two columns are named 'label'"),
        (f"Title\nlabel,tree\n\n{GOOD},\n1\n{GOOD}1\n", "row 17: the row ends after 1 .*1 more row like it"),
        (f"label,tree\n{GOOD}1,0,1\n", "row 14, column C: '1' lies beyond"),
        (f"label,tree\n{GOOD}label,tree\n{GOOD}", "row 14: the header comes again"),
        (f"label,tree\n{GOOD}6,6\n", "row 14: this looks like totals"),
        ("id,label,tree\n" + "7,1,1\n8,0,1\n" * 2 + "Total,2,4\n", "row 6: this looks like totals"),
        (f"label,tree\nclass,class\n{GOOD}", "row 2: this looks like units"),
        ('label,m,note\n1,1,a\n0,0,"open\nand so\non', "row 3: a quote is never closed"),
        ("\u200b\n\u200b\n", "is empty"),
        ("#\n", "only one column"),
        ("label,tree\n0.2,1\n0.9,0\n", "row 2, column 'label'.*'0.2' looks like a probability"),
        ("label,tree\n,1\n,0\n", "the label column, 'label', is empty"),
        ("label,id\n1,5\n0,6\n", "Left out 'id': an id"),
        ('label,tree,note\n1,1,a\n0,0,"open\n1,1,b\n', "rows 3 to 4: a quote"),
        ('label\ta\tnote\n1\t1\t"so\n0\t1\tb\n0\t1\tc\n1\t0\tit is"\n1\t1\te\n', "rows 2 to 5: a quote"),
        ('note,a,label\r\n"so,cat,cat\r\nb,cat,dog\r\nit is",dog,dog\r\ne,cat,cat\r\n', "rows 2 to 4: a quote"),
    ],
)
def test_a_fault_is_named(either, content, message):
    with pytest.raises(InputError, match=rf"data\.csv.*{message}"):
        either(content)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"positive": "maybe"}, "`positive` is 'maybe', but the labels are '0', '1'"),
        ({"ignore": "tre"}, "`ignore` names 'tre', but the columns are 'label', 'tree'"),
        ({"use": "label"}, "cannot name the label column"),
        ({"use": "tree", "ignore": "tree"}, "both name 'tree'"),
        ({"decimal": ";"}, "`decimal` is ';'"),
        ({"positive": "1,maybe"}, "`positive` names 'maybe', but the labels are '0', '1'"),
        ({"positive": [0, 1]}, "`positive` names every label"),
        ({"positive": []}, "`positive` is '', but"),
        ({"header": "no"}, "`header` is 'no'"),
        ({"encoding": "klingon"}, "'klingon' is unknown"),
        ({"encoding": "hex"}, "'hex' is unknown"),
        ({"encoding": "utf-32"}, "not text in utf-32"),
    ],
)
def test_a_bad_keyword_is_named(either, keys, message):
    with pytest.raises(InputError, match=message):
        either(f"label,tree\n{GOOD}", **keys)


@pytest.mark.parametrize(
    ("top", "row", "place"),
    [
        ("size,label / continuous,cat dog / ,class", "{size},{pet}", "rows 2 to 3"),
        ("size\tlabel / c\td / \tc", "{size}\t{pet}", "rows 2 to 3"),
        ("size,label / continuous,discrete / meta,", "{size},{pet}", "rows 2 to 3"),
        ("size,label / cm, / float64,object / feature,target", "{size},{pet}", "rows 2 to 4"),
        ("coat,label / long short,cat dog / ,class", "long,{pet}", "rows 2 to 3"),
        ("coat,label / discrete,discrete", "long,{pet}", "row 2"),
        ("size,label / cm,species", "{size},{pet}", "row 2"),
    ],
)
@pytest.mark.parametrize("flags", ["", "--positive dog"])
def test_rows_that_describe_the_columns_get_that_advice_alone(cli, save, top, row, place, flags):
    body = [row.format(size=size / 4, pet=pet) for size, pet in enumerate(["cat", "dog"] * 4)]
    status, _, err = cli(f"run --label label {flags}", save(" / ".join([top, *body])))
    assert status == 2
    assert f"data.csv, {place}: this looks like units, types or roles" in err
    assert "--positive" not in err


def test_a_first_row_with_a_rare_label_is_an_example(read):
    assert len(read("coat,label / long,fox / short,cat / long,dog / long,cat / short,dog", positive="dog").labels) == 5


def test_three_labels_are_listed_with_the_way_out(cli, save):
    status, _, err = cli("run --label y", save("x,y / 1,cat / 1,dog / 5,cat / 5,dog / 7,dgo / 7,cat"))
    assert status == 2
    assert "3 labels: 'cat' (3 rows), 'dog' (2 rows), 'dgo' (row 6). Say which is +1 with --positive" in err


@pytest.mark.parametrize(("names", "advice"), [("Target,a,b", "--label Target "), ("a,is ill,b", '--label "is ill" ')])
def test_a_likely_label_column_is_suggested(cli, save, names, advice):
    assert advice in cli("run", save(f"{names} / 1,1,5 / 0,0,7 / 1,1,9"))[2]


def test_one_label_is_too_few_for_the_playground(read):
    with pytest.raises(InputError, match="every label in 'label' is 'cat'"):
        read("label,x / cat,1 / cat,2")


def test_several_problems_are_reported_together(cli, save):
    err = cli("run --label y --ignore z", save("preis;y / 850;a / 990 / 1.200;b / 2.500;c"))[2]
    assert all(part in err for part in ("4 problems", "row 3: the row ends", "--positive", "--ignore", "--decimal ,"))


@pytest.mark.parametrize("fault", ["1", "1,0,1", '1,"0'])
def test_a_fault_far_down_is_reported_at_its_row(read, monkeypatch, fault):
    monkeypatch.setattr(rows, "BATCH", 1)
    good = "1,1\n0,0\n" * 250
    with pytest.raises(InputError, match=r"rows? 1505\b"):
        read(f'label,tree\n{good}\n{good},\n"1\n",0\n{good}{fault}\n{good}')


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv does not exist"):
        tui_erm.load(tmp_path / "absent.csv", label="label")
    with pytest.raises(InputError, match="is a folder"):
        tui_erm.load(tmp_path, label="label")


def test_too_many_values_are_refused_before_the_rows_are_read(read, monkeypatch):
    monkeypatch.setattr(rows, "MOST_VALUES", 24)
    limit = csv.field_size_limit()
    assert len(read(f"label,tree\n{GOOD}").labels) == 12
    with pytest.raises(InputError, match=r"more than 24 values\. Keep at most 12 rows"):
        read(f"label,tree\nragged\n{GOOD}")
    assert csv.field_size_limit() == limit


PIECES = [*",,,;\t \n\n\n\r\"#'", "y", "y", "0", "1", "1", "a", "NA", "0.5", "1.200", "$", "id", "é", "\u200b", "1e999"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from(["y", "last", 1]), st.booleans())
def test_any_text_gives_a_result_or_a_message(tmp_path_factory, text, label, with_header):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(("x,y\n1,0\n" * with_header + text).encode())
    with contextlib.suppress(InputError):
        assert 0 <= tui_erm.run(path, label=label, n=3, trials=2).best_in_class_risk <= 1
    with contextlib.suppress(InputError):
        found = tui_erm.certify(path, label=label)
        assert all(0 <= model.errors <= found.n for model in found.models)
