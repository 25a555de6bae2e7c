"""Runs the bot again whenever it is killed. Each run is a fork, since importing takes most of a start."""

import os
import sys
from pathlib import Path

import bot

if __name__ == "__main__":
    while child := os.fork():
        if not os.WIFSIGNALED(status := os.waitpid(child, 0)[1]):
            sys.exit(os.waitstatus_to_exitcode(status))
    Path("pid").write_text(str(os.getpid()))
    bot.main()
