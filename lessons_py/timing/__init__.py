"""Find the passed answers that make a long run several times slower than the reference would."""
