"""Generated clustering problems, and the training of GGC's selector on them."""
