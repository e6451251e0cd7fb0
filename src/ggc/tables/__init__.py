"""The tables of the `ggc` command: text -> records -> layout -> numbers, and back."""
