"""Runs `talus` as a user does."""

import contextlib
import json
import logging
import os
import signal
import subprocess
import sys
import tempfile
from unittest import mock

import pytest

from sim.cli import main

TALUS = [sys.executable, "-m", "sim"]


def heed_ctrl_c():
    """For `preexec_fn`: a shell's background job ignores Ctrl-C, as would all that it starts."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def status_in_this_process(args, stdout, stderr, typed="", cwd=None):
    """`main` on real files. A new process would spend seconds on imports and on loading code."""
    with tempfile.TemporaryFile("w+") as stdin:
        stdin.write(typed)
        stdin.seek(0)
        argv = ["talus", *map(str, args)]
        with (
            mock.patch.multiple(sys, argv=argv, stdin=stdin, stdout=stdout, stderr=stderr),
            mock.patch.object(logging.getLogger("sim"), "handlers", []),
            contextlib.chdir(cwd or "."),
        ):
            with pytest.raises(SystemExit) as leaving:
                main()
            sys.stderr.flush()
    return leaving.value.code or 0


def talus(*args, status=0, env=None, cwd=None, typed=""):
    """With `env`, even an empty one, it runs in a process of its own."""
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        if env is None:
            code = status_in_this_process(args, stdout, stderr, typed, cwd)
        else:
            streams = {"input": typed.encode(), "stdout": stdout, "stderr": stderr}
            command, env = [*TALUS, *map(str, args)], os.environ | env
            code = subprocess.run(command, **streams, env=env, cwd=cwd, timeout=600).returncode
        stdout.seek(0)
        stderr.seek(0)
        done = subprocess.CompletedProcess(args, code, stdout.read(), stderr.read())
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def talus_json(*args, **kwargs):
    return json.loads(talus(*args, "--json", **kwargs).stdout)
