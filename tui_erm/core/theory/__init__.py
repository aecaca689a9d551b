"""Formulas only: nothing here draws a sample."""
