"""Read the commands in a page's code blocks, and run them in a shell as a reader would."""

import contextlib
import os
import re
import signal
import subprocess

ADDRESS = r"http://\S+"


def commands_in(markdown):
    """Each command of the shell blocks, with the comment beside it."""
    blocks = re.findall(
        r"^```(?:sh|bash|shell|console)?\n(.*?)^```|^```.*?^```", markdown, re.M | re.S
    )
    lines = [line.partition("#") for block in blocks for line in block.splitlines()]
    return {command.strip(): comment.strip() for command, _, comment in lines if command.strip()}


def run(command, folder, env):
    """Return what it printed."""
    done = subprocess.run(command, shell=True, cwd=folder, env=env, text=True, capture_output=True)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


@contextlib.contextmanager
def serving(command, folder, env):
    """Give the first address that the command says it listens at, and end it and its children after."""
    with subprocess.Popen(
        command,
        shell=True,
        cwd=folder,
        env=env,
        text=True,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as server:
        try:
            ready = next((line for line in server.stdout if "Add & Norm is at" in line), None)
            assert ready, f"{command} ended without serving"
            yield re.search(ADDRESS, ready)[0]
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
