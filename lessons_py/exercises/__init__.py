"""One folder for each exercise, and what their cases and drawings are written with."""
