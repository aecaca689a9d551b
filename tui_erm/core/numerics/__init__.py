"""Careful arithmetic, which knows nothing of learning."""
