"""From a reader's blocks to a title, an abstract and sections."""
