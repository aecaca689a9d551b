"""A lesson under `serve --lead`: the lecturer leads, guests follow, and their numbers make a chart."""
