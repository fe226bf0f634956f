"""The explorer's Python. The page names an experiment and a part of its picture, and gets the numbers."""
