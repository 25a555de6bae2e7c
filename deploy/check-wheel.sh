#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh environment, and uses it from outside the clone.
# With an argument, such as git+file:///path/to/clone, it installs that instead.
set -euo pipefail
clone=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${PYTHON:-python3}" -m venv "$scratch/venv"
cd "$scratch"
unset PYTHONPATH DISCORD_TOKEN UMPIRE_GUILD
export PATH="$scratch/venv/bin:$PATH" UMPIRE_DB="$scratch/umpire.db" PIP_DISABLE_PIP_VERSION_CHECK=1

if [ $# -eq 0 ]; then
    pip wheel --quiet --no-deps --wheel-dir dist "$clone"
    set -- dist/*.whl
fi
pip install --quiet --no-compile --constraint "$clone/requirements.txt" "$1"

python - "$clone" <<'PYTHON'
import re
import sys
from importlib.metadata import distribution, distributions
from pathlib import Path


def plain(name):
    return re.sub(r"[-_.]+", "-", name).lower()


clone, ours = Path(sys.argv[1]), distribution("skirmish-umpire")
tops = {file.parts[0] for file in ours.files if not file.parts[0].endswith((".dist-info", ".."))}
assert tops == {"skirmish_umpire"}, f"In site-packages: {tops}"

home = Path(ours.locate_file("skirmish_umpire"))
for pattern in (
    "rules/**/*.toml",
    "reports/pictures/art/*/*",
    "reports/chronicle/templates/*",
    "docs/rules/*.md",
    "storage/migrations/*.sql",
):
    wanted, found = ({path.relative_to(top) for path in top.glob(pattern)} for top in (clone, home))
    assert found and wanted <= found, f"Not installed: {wanted - found or pattern}"

lines = [line for line in (clone / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
loose = [line for line in lines if not re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/@]+)?", line)]
assert not loose, f"Not plain pins: {loose}"
pinned = {plain(line.partition("==")[0]) for line in lines}
unpinned = {plain(found.name) for found in distributions()} - pinned - {"pip", "setuptools", "skirmish-umpire"}
assert not unpinned, f"Not in requirements.txt: {unpinned}"

sys.path.insert(0, str(home))
import bot
from reports.cards import rulebook

assert rulebook.topics(None) and bot.create_bot()
PYTHON

for game in frag sidney sniper; do
    umpire simulate "$game" --games 1 --jobs 1 --json | grep '"games": 1' >/dev/null
done
printf 'start\nfire 1 2 range:6\n' | umpire play sidney --mode tabletop --db "$UMPIRE_DB" >/dev/null
cp "$clone/rules/sidney/scenarios/raid.toml" .
umpire check raid.toml --picture >/dev/null
test -s raid.png
umpire backup copy.db >/dev/null
umpire restore copy.db >/dev/null
# With no token the doctor ends with 1.
(umpire doctor --offline || true) | grep '^ok .*1 running' >/dev/null
echo "It works from outside the clone."
