"""What the playground looks like: a state and its results, drawn on a canvas. Nothing here needs a terminal."""
