"""Builds the embedded vocabulary and the English lexicon from pinned wheels."""
