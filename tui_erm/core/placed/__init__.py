"""A rule that the user places by hand: as it is written, as a predictor, and its score."""
