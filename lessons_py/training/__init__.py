"""Training and generation, the learner's own model, and the project that they take home."""
