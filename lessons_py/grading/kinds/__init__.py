"""The kinds of exercise. base.py says what a kind decides, and how cases.py declares one."""
