"""Charts as figures for slides and paper. Importing anything in here imports matplotlib."""
