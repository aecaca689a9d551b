"""Where a table starts, and what its columns are called."""

import re

import pytest


@pytest.mark.parametrize(
    ("table", "label", "names", "rows"),
    [
        ("2.5,7,1 / 1.5,3,0 / 3.5,9,0", 3, "1 2", 3),
        ("2.5,7,1 / 1.5,3,0 / 3.5,9,0", "last", "1 2", 3),
        ("1,2.5,7 / 0,1.5,3 / 0,3.5,9", 1, "2 3", 3),
        ("5.1,?,setosa / 4.9,3,setosa / 6.3,3.3,virginica", "last", "1 2", 3),
        ("p,x,s / e,x,s / e,b,y / p,x,y", 1, "2 3", 4),
        ("sunny,no / rain,yes / sunny,yes", 2, "1", 3),
        ("39, State-gov, <=50K / 50, Private, >50K / 38, Private, <=50K", "last", "1 2", 3),
        ("|1x3 Cross validator / 25, 7, no / 38, 9, yes / 31, 7, no", "last", "1 2", 3),
        (" 1.5  2 a /  10.5 3 b /  2.5  3 a", "last", "1 2", 3),
        ("a,b,y / 2.5,7,1 / 1.5,3,0", 3, "a b", 2),
        (",0,1 / 0,2.5,1 / 1,1.5,0 / 2,4.5,0", "last", "0", 3),
        (",7,1 / 2.5,3,0 / 1.5,9,0 / 4.5,9,1", "last", "1 2", 4),
        ("'a' 'y' / 2.5 1 / 1.5 0", "y", "a", 2),
        ("#ff0000,1 / red,0 / red,1 / blue,0", 2, "1", 4),
        ("yes, / no,1 / yes,3 / no,7", 1, "2", 4),
        ("colour,sick / red,yes / red,no / blue,no", "last", "colour", 3),
        ("y,a / y,n / n,y / y,y", "y", "a", 3),
        ("2019,2020,y / 5,7,1 / 6,3,0", "y", "2019 2020", 2),
        ("a,1,3 / 2.5,1,7 / 1.5,0,3 / 4.5,0,3", "1", None, None),
        ("x,last,z / 2.5,1,7 / 1.5,0,3", "last", "x z", 2),
        ("# a,b,y / 2.5,7,1 / 1.5,3,0", "y", "a b", 2),
        ("#y,a,b / 1,2.5,7 / 0,1.5,3", "y", "a b", 2),
        ("# a,b,y / 2.5,7,1 / 1.5,3,0 / 4,4,1", "last", "a b", 3),
        ("# a b y / 2.5 7 1 / 1.5 3 0", "y", "a b", 2),
        ("# made on Monday, by hand / # a,b,y / 2.5,7,1 / # checked / 1.5,3,0", "y", "a b", 2),
        ("#,a,y / 7,2.5,1 / 9,1.5,0", "y", "a", 2),
        ('"a" "y" / "1" 2.5 "yes" / "2" 1.5 "no"', "y", "a", 2),
        ("Results,, / ,, / a,b,y / 2.5,7,1 / 1.5,3,0", "last", "a b", 2),
        ("Label,y / Date,Monday /  / a,b,c,y / 2.5,7,7,1 / 1.5,3,7,0 / 1.5,3,7,0", "y", "a b c", 3),
    ],
)
def test_the_names_are_found_and_no_row_is_lost(read, table, label, names, rows):
    data = read(table, label, **({} if names else {"header": True}))
    assert (list(data.features), len(data.labels)) == ((names or "a 3").split(), rows or 3)


def test_no_header_keeps_a_first_row_that_looks_like_names(read):
    assert len(read("green,yes / red,no / red,no / blue,no", 2, header=False).labels) == 4


@pytest.mark.parametrize("attempt", ["", "--label y", "--label 1"])
def test_the_label_that_the_error_suggests_keeps_every_row(cli, save, attempt):
    path = save("2.5,7,1 / 1.5,3,0 / 3.5,9,0")
    suggested = re.search(r"--label \S+", cli(f"run {attempt}", path)[2])[0]
    out = cli(f"run --trials 5 {suggested}", path)[1]
    assert "3 rows, 2 features; +1 is 3 = 1" in out
    assert "Row 1 reads like data" in out
