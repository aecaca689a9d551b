"""Learners: each turns a sample into a predictor."""
