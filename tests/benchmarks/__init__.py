"""Speed figures, each a ratio of two measurements made in the same run."""
