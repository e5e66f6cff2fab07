"""One tree builder, and the learners that stand on it."""
