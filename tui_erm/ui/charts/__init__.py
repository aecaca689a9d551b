"""Drawing on a grid of character cells. It knows nothing of learning, or of Textual."""
