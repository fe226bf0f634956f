"""The small tasks that the lessons train on."""
