"""`/audit luck`."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from referee.journal.entry import Entry
from referee.journal.luck import Luck, tally
from referee.queries import Trail
from reports.card import Card, File, Line, Note, Strong
from reports.pictures.art import INK, WHITE
from reports.pictures.lettering import font, readable
from rules.text.english import counted

_UNUSUAL = 0.05
_MOST_DRAWN = 8
_PANEL = (400, 250)


def verdict(luck: Luck, tests: int) -> str:
    """Says how odd a record is. Among many tests some must look odd, so the chance is for the oddest of them all."""
    surprises = luck.surprises
    if not surprises:
        return "That is too few rolls to say anything."
    what, chance = min(surprises.items(), key=lambda test: test[1])
    anyone = 1 - (1 - chance) ** tests
    if anyone >= _UNUSUAL:
        games = "most games" if anyone > 0.5 else f"about {round(100 * anyone)}% of games"
        return f"Nothing unusual: fair dice give someone a record this uneven in {games}."
    if what == "faces":
        odd = "spread of faces"
    else:
        odd = "good luck" if luck.successes > luck.expected else "bad luck"
    games = f"{1 / anyone:,.0f}" if anyone > 1e-6 else "over a million"
    return f"Unusual {odd}: fair dice give someone a record like this in 1 game in {games}, which proves nothing alone."


def luck_lines(players: Sequence[Luck]) -> list[Line]:
    tests = sum(len(luck.surprises) for luck in players)
    lines: list[Line] = []
    for number, luck in enumerate(players, 1):
        made = f"{luck.successes} of {counted(len(luck.chances), 'roll')} made, {luck.expected:.1f} expected"
        facts = [made] if luck.chances else []
        if dice := luck.faces.total():
            facts.append(f"{counted(dice, 'd6', 'd6')} averaging {sum(luck.faces.elements()) / dice:.2f}, against 3.5")
        lines += [(f"({number}) ", Strong(luck.name), f": {'; '.join(facts)}."), verdict(luck, tests)]
    return lines


def luck_in(trail: Trail, entries: Sequence[Entry]) -> Card:
    return luck_card(trail.title, tally(trail.game, entries))


def luck_card(title: str, players: Sequence[Luck]) -> Card:
    if not players:
        return Card([Strong(f"Luck in {title}"), "I have rolled no dice here that you may see yet."])
    note = Note("The red line is an even share. Typed dice are left out, and so are sealed ones until the game ends.")
    drawn = players[:_MOST_DRAWN]
    alt = "; ".join(f"({n}) rolled 1 to 6: {[luck.faces[f] for f in range(1, 7)]}" for n, luck in enumerate(drawn, 1))
    return Card([Strong(f"Luck in {title}"), *luck_lines(players), note], files=[File("luck.png", _chart(drawn), alt)])


def _chart(players: Sequence[Luck]) -> bytes:
    width, height = _PANEL
    columns = min(2, len(players))
    image = Image.new("RGB", (width * columns, height * ((len(players) + 1) // 2)), WHITE)
    draw = ImageDraw.Draw(image)
    for index, luck in enumerate(players):
        left, top = index % 2 * width + 24, index // 2 * height
        base, scale = top + height - 40, (height - 120) / max(1, *luck.faces.values(), 1)
        draw.text((left, top + 12), f"({index + 1}) {readable(luck.name)}"[:28], INK, font(24))
        for face in range(1, 7):
            x, tall = left + (face - 1) * 59, luck.faces[face] * scale
            draw.rectangle((x, base - tall, x + 48, base), "#4C78A8")
            draw.text((x + 24, top + 72), f"x{luck.faces[face]}", INK, font(20), "ms")
            draw.text((x + 24, base + 6), str(face), INK, font(24), "mt")
        fair = base - luck.faces.total() / 6 * scale
        draw.line((left - 8, fair, left + 352, fair), "#E45756", 3)
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()
