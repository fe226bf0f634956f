"""A pretrained sentence encoder, run by the course's functions."""
