"""What runs inside the sandbox: all that parses or runs a learner's code."""
