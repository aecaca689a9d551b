"""Be the learner: moving the placed rule, and drawing it with its score."""
