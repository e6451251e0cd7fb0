"""From scores to the sentences that fit a length budget."""
