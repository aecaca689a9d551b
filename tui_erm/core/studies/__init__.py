"""Experiments: many trials, summarised in frozen results."""
