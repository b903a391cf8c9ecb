"""Runs `talus` as a user does."""

import json
import os
import subprocess
import sys

TALUS = [sys.executable, "-m", "sim"]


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
