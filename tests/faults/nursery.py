"""Runs the bot again whenever it is stopped or killed. Each run is a fork, since importing takes most of a start.

Its clock is ahead by the seconds in the file `downtime`, as they stood when that run began.
"""

import os
import sys
from datetime import timedelta
from pathlib import Path

import discord

import bot

if __name__ == "__main__":
    while child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status > 0:
            sys.exit(status)
    ahead, utcnow = timedelta(seconds=int(Path("downtime").read_text())), discord.utils.utcnow
    discord.utils.utcnow = lambda: utcnow() + ahead
    Path("pid.new").write_text(str(os.getpid()))
    Path("pid.new").replace("pid")
    bot.main()
