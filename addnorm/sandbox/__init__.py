"""The page's Python, run under Deno with no permissions. web/sandbox/ is its other half."""


class NoSandbox(Exception):
    """Why nothing can be graded on this computer."""
