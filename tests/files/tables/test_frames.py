"""pandas and polars tables give what the same table gives as a file."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

import tui_erm
from tests.support.screens import opened
from tui_erm.errors import InputError
from tui_erm.files.scenarios import to_toml
from tui_erm.ui.screen import share

COLUMNS = {
    "id": [7, 9, 4, 2, 11],
    "age": [30.5, None, 50.0, 41.0, 8.0],
    "visits": [1, 3, None, 3, 2],
    "port": ["C", "S", None, "S", "C"],
    "smoker": [True, False, True, False, True],
    "y": ["ill", "well", "ill", None, "dead"],
}
AS_FILE = "id,age,visits,port,smoker,y / 7,30.5,1,C,True,ill / 9,,3,S,False,well / 4,50,,,True,ill / 2,41,3,S,False, / 11,8,2,C,True,dead"  # noqa: E501


@pytest.fixture(params=["pandas", "polars"])
def library(request):
    return pytest.importorskip(request.param)


@pytest.fixture
def pandas():
    return pytest.importorskip("pandas")


def result_of(source):
    record = tui_erm.as_json(tui_erm.run(source, label="y", positive="ill", ignore="smoker", trials=20))
    return record | {"scenario": None, "read": record["read"] | {"encoding": None, "remarks": None}}


def test_a_frame_gives_the_results_of_its_file(library, save):
    found = result_of(library.DataFrame(COLUMNS))
    assert found == result_of(save(AS_FILE))
    assert (found["read"]["rows"], found["read"]["features"]) == (4, ["age", "visits", "port"])


def test_nullable_and_categorical_columns_are_read_as_plain_ones(pandas):
    frame = pandas.DataFrame(COLUMNS)
    assert result_of(frame.convert_dtypes().astype({"port": "category"})) == result_of(frame)


def test_durations_are_seconds_and_dates_are_years(pandas):
    days = pandas.to_datetime(["2020-01-05", None, "2020-01-05"])
    frame = pandas.DataFrame({"wait": pandas.to_timedelta([1, 2, 1], "min"), "day": days, "y": [0, 1, 0]})
    data = tui_erm.load(frame, label="y").distribution.data
    assert data.features["wait"].tolist() == [60, 120, 60]
    assert data.as_written("day", np.arange(3)) == [2020.011, "", 2020.011]


def test_dates_with_a_time_zone_are_the_same_moments(library):
    # In Berlin the clocks go back between the first two, so the earlier one reads 02:45 and the later one 02:15.
    utc = [datetime(2023, 10, 29, 0, 45), datetime(2023, 10, 29, 1, 15), None, datetime(2023, 7, 2, 12)]
    zoned = [each and each.replace(tzinfo=UTC).astimezone(ZoneInfo("Europe/Berlin")) for each in utc]
    frame = library.DataFrame({"utc": utc, "zoned": zoned, "y": [0, 1, 0, 1]})
    features = tui_erm.load(frame, label="y").distribution.data.features
    np.testing.assert_array_equal(features["zoned"], features["utc"])
    assert features["zoned"][3] == 2023.5


def test_an_ignored_polars_column_may_be_of_any_type():
    polars = pytest.importorskip("polars")
    odd = {
        "record": [{"a": 1, "b": 2}, {"a": 3, "b": 4}],
        "pair": polars.Series([[1, 2], [3, 4]], dtype=polars.Array(polars.Int64, 2)),
        "wide": polars.Series([[1], [2, 3]], dtype=polars.List(polars.Int128)),
    }
    frame = polars.DataFrame({"x": [0, 1], "y": [0, 1], **odd})
    data = tui_erm.load(frame, label="y", ignore=list(odd)).distribution.data
    assert (list(data.features), list(data.left_out)) == (["x"], list(odd))
    assert [model.name for model in tui_erm.certify(frame, label="y", ignore="3,4,5").models] == ["x"]


def test_integers_of_128_bits_are_numbers():
    polars = pytest.importorskip("polars")
    frame = polars.DataFrame({"x": [2**100, None, -7], "y": [0, 1, 1]}, schema=dict.fromkeys("xy", polars.Int128))
    data = tui_erm.load(frame, label="y").distribution.data
    assert (data.as_written("x", np.arange(3)), data.labels.tolist()) == ([2.0**100, "", -7], [False, True, True])


def test_a_frame_has_no_path_to_save_or_to_copy(library, tmp_path):
    frame = library.DataFrame({"x": [1.5, 2.5], "y": [0, 1]})
    with pytest.raises(InputError, match=r"in memory cannot be saved. Write it to a CSV file"):
        to_toml(tui_erm.load(frame, label="y"), tmp_path)
    with pytest.raises(InputError, match="in memory cannot be named in a command"):
        share.command_words(share.settled(opened(frame, label="y", trials=5)))


def test_certify_takes_a_whole_frame_or_its_parts(library):
    frame = library.DataFrame({"y": ["no", "yes", "yes"], "tree": [0, 0, 1], "net": [False, True, True]})
    whole, parts = tui_erm.certify(frame, label="y"), tui_erm.certify(frame["y"], frame[["tree", "net"]])
    assert [(model.name, model.errors) for model in whole.models] == [("tree", 1), ("net", 0)]
    assert whole.models == parts.models


def test_indexes_with_the_same_keys_in_another_order_are_refused(pandas):
    labels = pandas.Series([1, 0, 0], index=[5, 6, 7])
    shuffled = labels.iloc[::-1]
    for given in [
        (labels, {"a": shuffled}),
        (labels, shuffled.to_frame("a")),
        ([1, 0, 0], {"a": labels, "b": shuffled}),
    ]:
        with pytest.raises(InputError, match=r"same keys in different orders.*reindex"):
            tui_erm.certify(*given)
    assert tui_erm.certify(labels, {"a": shuffled.reindex(labels.index)}).models[0].errors == 0
    assert tui_erm.certify(labels, {"a": pandas.Series([1, 0, 1])}).models[0].errors == 1


@pytest.mark.parametrize(
    ("source", "keys", "message"),
    [
        ([[1, 0]], {"label": 2}, "not an object of type list"),
        ({"x": [1, 2], "y": [0, 1]}, {}, 'say which column holds the labels.*`label = "y"`'),
        ({"x": [1, 2], "y": [0, 1]}, {"label": "y", "header": False}, "only with a file"),
        ("threshold", {"positive": 1}, "`positive` goes only with a table"),
    ],
)
def test_what_cannot_be_read_is_refused(source, keys, message):
    with pytest.raises(InputError, match=message):
        tui_erm.load(source, **keys)
