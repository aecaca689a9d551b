"""Each learner's training, as the textbook's loops under numba. Only `loading` imports these, since that is slow."""
