"""The practice page, made from what the exercises declare."""
