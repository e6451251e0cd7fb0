"""Work over many documents: in order, in parallel, and resumable."""
