"""The largest legal scenarios, as the TOML files that a player would upload."""

from rules.frag.definition import FRAG
from rules.frag.forces import MOST_FIGHTERS
from rules.grids.cells import LARGEST_MAP, name
from rules.sidney.board.scenario import MOST_ON_A_BOARD as MOST_IN_A_STREET
from rules.sidney.board.street import EXIT
from rules.sidney.definition import SIDNEY
from rules.sniper.board.town import MOST_ON_A_BOARD
from rules.sniper.definition import SNIPER


def _tiled(drawing: str, width: int, height: int) -> list[list[str]]:
    rows = drawing.split()
    return [[rows[y % len(rows)][x % len(rows[0])] for x in range(width)] for y in range(height)]


def _map(rows: list[list[str]]) -> str:
    drawing = "\n".join("".join(row) for row in rows)
    return f"map = '''\n{drawing}\n'''\n"


def frag(width: int = LARGEST_MAP, height: int = LARGEST_MAP, *, walls: bool = True) -> bytes:
    """Gives The Foundry over and over, or a bare floor, with six of the fastest fighters spread across it."""
    foundry = FRAG.rulesets[0].scenarios["foundry"].map.translate(str.maketrans("123456a", "......."))
    rows = _tiled(foundry if walls else "...W. ..... G....", width, height)
    for number in range(MOST_FIGHTERS):
        # The top and bottom rows of each foundry are open galleries.
        rows[(height // 13 * 13 - 1) * (number % 2)][(width - 1) * (number // 2) // 2] = str(number + 1)
    fighters = "".join(
        f'[[fighters]]\nname = "Fighter {letter}"\nhealth = 1\nspeed = 4\naccuracy = 2\n' for letter in "ABCDEF"
    )
    return f'game = "frag"\nname = "Largest"\n{_map(rows)}{fighters}'.encode()


def sniper(
    width: int = LARGEST_MAP, height: int = LARGEST_MAP, men: int = MOST_ON_A_BOARD, *, walls: bool = True
) -> bytes:
    """Gives the town of `patrol` over and over, or a bare field, with two squads a side in its corners."""
    rows = _tiled(SNIPER.rulesets[0].scenarios["patrol"].map if walls else ".", width, height)
    # The top row of each town is an open street.
    bottom = (height - 1) // 14 * 14
    middle = height // 28 * 14
    corners = {"Red A": (0, 0), "Red B": (0, bottom), "Blue A": (width - 1, 0), "Blue B": (width - 1, bottom)}
    objective = f"{name((width // 2 - 3, middle))}-{name((width // 2 + 3, middle + 6))}"
    text = f'game = "sniper"\nname = "Largest"\ngoal = "hold"\nattacker = "red"\nobjective = "{objective}"\n'
    text += _map(rows)
    text += f'[places]\nNorth = "{name((width // 2, 0))}"\nSouth = "{name((width // 2, bottom))}"\n[deployment]\n'
    text += "".join(f'"{squad}" = "{name(cell)}"\n' for squad, cell in corners.items())
    for squad in corners:
        side = squad.split()[0].lower()
        text += f'[[squads]]\nname = "{squad}"\nside = "{side}"\nmen = {men // len(corners)}\nweapons = "MP, AR, MG"\n'
    return text.encode()


def sidney(*, walls: bool = True) -> bytes:
    """Gives the street of `siege` over and over, or a bare yard, with the most figures that a board takes."""
    rows = _tiled(SIDNEY.rulesets[0].scenarios["siege"].map, LARGEST_MAP, LARGEST_MAP)
    zones = 'zones = { anarchists = ["A10-AV12"], authorities = ["AX10-CV12", "AX28-CV30"] }\n'
    if not walls:  # the sides stand face to face, within range
        rows = [[mark if mark == EXIT else "." for mark in row] for row in rows]
        zones = 'zones = { anarchists = ["AO41-AV56"], authorities = ["AY41-BN56"] }\n'
    units = "".join(
        f'[[units]]\nname = "{kind} {letter}"\nclass = "{kind}"\nfigures = {MOST_IN_A_STREET // 12}\nweapon = "rifle"\n'
        for kind, letters in (("anarchists", "abcd"), ("police", "abcdefgh"))
        for letter in letters
    )
    return f'game = "sidney"\nname = "Largest"\n{_map(rows)}{zones}{units}'.encode()
