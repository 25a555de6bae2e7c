#!/bin/sh
# backoff.sh FILE COMMAND...: waits if COMMAND was started often of late, and then becomes it.
# Discord resets a token after 1,000 logins in a day. Docker's own back-off allows more than that,
# and systemd has none before version 254.
set -u
record=$1
shift
longest=300

starts=0
if [ -n "$(find "$record" -mmin -60 2>/dev/null)" ]; then
    starts=$(cat "$record")
    case $starts in [0-9]) ;; *) starts=8 ;; esac
fi

if [ "$starts" -ge 8 ]; then
    starts=8 delay=$longest
elif [ "$starts" -ge 3 ]; then
    delay=$((10 << (starts - 3)))
else
    delay=0
fi
# A start that cannot be counted, as on a full disk, may be one of many.
echo $((starts + 1)) >"$record" || delay=$longest

if [ "$delay" -gt 0 ]; then
    echo "Umpire has restarted often, so it waits $delay seconds. To skip that, delete $record and restart." >&2
    sleep "$delay"
fi
exec "$@"
