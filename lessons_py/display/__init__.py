"""What a run shows: events, plots, graphs, and errors with their hints."""
