"""What lies beneath a learner's NumPy: gradients, matrix products, int8 weights and fast loops."""
