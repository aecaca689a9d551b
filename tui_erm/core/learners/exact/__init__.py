"""Hypothesis classes on which ERM is exact, and whose every member can be examined."""
