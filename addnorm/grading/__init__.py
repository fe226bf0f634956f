"""Grading on the desktop: `addnorm check` and `addnorm grade`."""
