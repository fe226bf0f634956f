"""What every layer needs: trees of arrays, events, source code, caches and the learner's files."""
