"""From a concept graph to labelled themes."""
