"""Topics of a collection: profiles -> clusters -> names, summaries and a map."""
