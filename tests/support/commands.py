"""Runs `talus` as a user does."""

import json
import os
import signal
import subprocess
import sys

TALUS = [sys.executable, "-m", "sim"]


def heed_ctrl_c():
    """For `preexec_fn`: a shell's background job ignores Ctrl-C, as would all that it starts."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def talus(*args, status=0, env=None, cwd=None):
    done = subprocess.run(
        [*TALUS, *map(str, args)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        cwd=cwd,
        timeout=600,
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def talus_json(*args, **kwargs):
    return json.loads(talus(*args, "--json", **kwargs).stdout)
