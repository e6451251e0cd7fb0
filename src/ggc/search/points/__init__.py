"""GGC on numeric data: views of the points, candidate partitions, and a choice without labels."""
