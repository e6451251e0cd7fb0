"""Time each feature through each interface, beside its peer."""
