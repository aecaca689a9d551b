from textual import events

from tests.ui.app.test_playground import playing


async def test_a_click_lands_on_the_screen_that_earlier_keys_lead_to():
    """Over a slow link, the click arrives before the new view is drawn. A view must never get another's spot."""
    async with playing() as user:
        await user.press("5")
        await user.sees("Labellings")
        app = user.app
        board = next(spot for spot in app.surface.canvas.spots if spot.action == "board")
        before = app.state.scenario.board
        app.press("3")
        x, y = board.x + 2, board.y + board.height - 1
        app.screen.on_mouse_down(events.MouseDown(None, x, y, 0, 0, 1, False, False, False, x, y))
        assert (app.state.scenario.display.view, app.state.scenario.board) == ("proof", before)
