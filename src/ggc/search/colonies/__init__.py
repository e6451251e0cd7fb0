"""Ant colony optimization: ACOC, MACOC, SACOC and the ants' k-means."""
