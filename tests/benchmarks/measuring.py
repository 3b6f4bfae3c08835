"""Measure a command's elapsed time and peak memory."""

import subprocess
import sys
import time
from collections import namedtuple

Run = namedtuple("Run", "seconds mebibytes output")

# A fork of this process would count this process's memory, so a small launcher starts the command.
_LAUNCH = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_maxrss, file=sys.stderr)
sys.exit(bool(status))
"""


def measured(command, env, stdout=subprocess.PIPE):
    began, launch = time.perf_counter(), [sys.executable, "-S", "-c", _LAUNCH, *map(str, command)]
    done = subprocess.run(launch, env=env, stdout=stdout, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 0, (done.stdout, done.stderr)
    kibibytes = int(done.stderr.split()[-1])
    return Run(time.perf_counter() - began, kibibytes / 1024, (done.stdout or "").strip())
