"""The course's functions, a learner's answers, and how the two are joined into one model."""
