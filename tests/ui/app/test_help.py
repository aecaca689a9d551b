import pytest

from tests.ui.app.test_playground import playing
from tui_erm.ui.views import VIEWS


@pytest.mark.parametrize("number", range(1, len(VIEWS) + 1))
async def test_help_opens_on_the_present_view_and_its_keys(number):
    view = list(VIEWS.values())[number - 1]
    async with playing("moons" if view.name == "Train" else "threshold") as user:
        await user.press(f"{number} question_mark")
        await user.sees(" ".join(view.guide.split()[:4]))
        assert [action.title for action in view.actions if action.keys and action.title not in user.text] == []


async def test_the_arrows_reach_every_section_and_its_end():
    async with playing() as user:
        await user.press("question_mark right end")
        await user.sees("drag sliders")
        await user.press("right")
        await user.sees("loss on new points: E_out")
        await user.press("right")
        await user.sees("L_{D,f}(h)")
        assert all(name in user.text for name in ("Corona", "Franc", "E_in", "E_out"))
        await user.pilot.click(user.app.screen.query("Tab").last())
        await user.sees("Tell two groups apart")


async def test_every_section_is_ascii_when_asked():
    async with playing() as user:
        await user.press("g question_mark")
        for sign in ("Unicode", "Next control", "overfitting", "Corona", "two groups"):
            await user.sees(sign)
            assert user.text.isascii()
            assert "??" not in user.text
            await user.press("tab")
