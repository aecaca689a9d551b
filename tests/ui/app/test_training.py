"""The Train view in the running app."""

from tests.ui.app.test_playground import playing


async def test_a_run_plays_by_itself_pauses_steps_and_plays_again():
    async with playing("moons", class_="boosting", rounds=12) as user:
        await user.press("6")
        await user.sees("round 2")
        await user.press("space")
        await user.sees("paused")
        held = user.app.state.scenario.display.train_step
        await user.press(",")
        await user.sees(f"round {held - 1}, paused")
        await user.press("end")
        await user.sees("space replay")
        await user.press("a")
        await user.sees("space pause")


async def test_a_fit_of_many_seconds_gives_way_to_the_next_question():
    async with playing("moons", class_="network", width=1024, n=9000) as user:
        await user.until(lambda: user.app.state.scenario.experiment.learner.ready)
        await user.press("c 6 end")
        await user.sees("Boosting now errs")
