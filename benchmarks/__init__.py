"""Benchmarks: each file measures one thing, as ratios within one run."""
