import pytest

from tui_erm.ui.lessons.marking import number_in


@pytest.mark.parametrize(
    ("text", "number"), [("t2i", None), ("2i", None), ("t2", None), ("1e4", 1e4), ("N=26", 26), ("26points", 26)]
)
def test_stray_keys_around_a_digit_are_no_number(text, number):
    assert number_in(text, in_percent=False) == number
