"""Numbers as people write them."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_erm.errors import InputError
from tui_erm.files.tables.numbers import parse, parse_all


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("$850", 850),
        ("-$8.50", -8.5),
        ("($1,200.50)", -1200.5),
        ("1.200,50 €", 1200.5),
        ("1\u202f200", 1200),
        ("1'200.5", 1200.5),
        ("1,23,456", 123456),
        ("1.234.567", 1234567),
        ("−2,5", -2.5),
        ("12.5 %", 0.125),
        ("1,5E-3", 0.0015),
        ("Inf", math.inf),
        ("+∞", math.inf),
        ("-Infinity", -math.inf),
        ("−inf", -math.inf),
    ],
)
@pytest.mark.parametrize("decimal", ".,")
def test_a_cell_with_one_reading_has_it_under_either_mark(cell, value, decimal):
    assert parse(cell, decimal) == value


@pytest.mark.parametrize(
    "cell", ["", "$", "1_0", "1.2.3", "1,2,3", "2020-01-05", "555 01 23", "(5", "e5", "12 kg", "info", "1e999"]
)
def test_other_text_is_no_number(cell):
    assert math.isnan(parse(cell))


ENDS = st.sampled_from(["inf", "-Infinity", " +INF", "−∞", "1e999", "-1,5e999", "nan"])


@given(st.lists(st.text("0123456789.,-+e_$ ", max_size=7) | ENDS, max_size=5), st.sampled_from(".,"))
def test_the_quick_way_agrees_with_the_careful_one(cells, decimal):
    careful = np.array([parse(cell, decimal) for cell in cells])
    np.testing.assert_array_equal(parse_all(cells, decimal), careful)


@pytest.mark.parametrize(
    ("table", "keys", "first"),
    [
        ("label,x / 1,1.200 / 0,850", {}, 1.2),
        ("label,x / 1,1.200 / 0,850", {"decimal": ","}, 1200),
        ('label,x / 1,"1,200" / 0,850', {}, 1200),
        ('label,x / 1,"1,200" / 0,"0,5"', {}, 1.2),
        ("label;x / 1;1.200 / 0;850", {"decimal": ","}, 1200),
        ("label;x / 1;1.200 / 0;850", {"decimal": "."}, 1.2),
        ("label;x / 1;1.200 / 0;8,5", {}, 1200),
        ("label;x;z / 1;1,234;0,5 / 0;7;2", {}, 1.234),
        ("label;x;z / 1;1.234;0,5 / 0;7;2", {}, 1234),
        ("label\tx\tz / 1\t1.234\t0.5 / 0\t7\t2", {}, 1.234),
    ],
)
def test_the_file_or_the_user_settles_the_decimal_mark(read, table, keys, first):
    assert read(table, **keys).features["x"][0] == first


def test_a_comma_taken_for_thousands_is_stated(read):
    assert read('label,x / 1,"1,200" / 0,850').remarks == ("Read '1,200' in 'x' as 1200; --decimal , makes it 1.2",)


@pytest.mark.parametrize("table", ["x;label / 850;0 / 1.200;1", "x\tlabel / 850\t0 / 1,200\t1"])
def test_a_number_with_two_readings_is_not_guessed(read, table):
    with pytest.raises(InputError, match=r"row 3, column 'x': '1.200' can be read in two ways.*decimal"):
        read(table)


def test_a_long_column_of_long_numbers_is_read(read):
    """NumPy before 2.2 could not hold these. The dollars keep them text until they are parsed."""
    values = np.random.default_rng(0).normal(size=3000).tolist()
    data = read("label,x\n" + "".join(f"{at % 2},${value:.20f}\n" for at, value in enumerate(values)))
    assert data.features["x"].tolist() == pytest.approx(values, abs=1e-15)
