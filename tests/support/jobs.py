"""Jobs that misbehave, where a worker can import them."""

import os
import signal
import time
from pathlib import Path


def spin(*_):
    """Holds the GIL, as a huge power does."""
    return 9**9**9**9


def hoard(*_):
    return len(bytearray(2**30))


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def wait_for(path):
    while not Path(path).exists():
        time.sleep(0.01)
