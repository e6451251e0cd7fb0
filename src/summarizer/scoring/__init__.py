"""Ways to say how much each sentence deserves a place in the summary."""
