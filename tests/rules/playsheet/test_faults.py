"""A faulty playsheet gets every fault, with its line and a way to mend it."""

import random
import re
from contextlib import suppress

import pytest

from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from reports.cards.files import tried_card
from reports.playsheet import rulebook
from rules.refusal import Refusal
from tests.rules.playsheet import test_mechanics
from tests.rules.playsheet.sheets import RULES, faults_in, file_of
from tests.support.contract import play_at_random

SOUND = """game = "playsheet"
sides = ["Us", "Them"]
cover = ["open", "hard"]
units = [{ name = "Ours", side = "Us", figures = "2 Men" }, { name = "Theirs", side = "Them", figures = "2 Men" }]
[weapons]
bow = { range = [8, 16], to_hit = ["4+", "5+"] }
[troops]
Man = { weapons = "bow" }
[counters]
wounds = { limit = 2, at_limit = "casualty" }
[tests.fire]
roll = "d6"
needs = "to_hit"
modifiers = { "target in hard cover" = -1, "each wound" = -1 }
results = { hit = "target tests harm" }
[tests.harm]
results = { graze = "+1 wounds" }
[tests.harm.table]
"1-3" = "graze"
"4-6" = "casualty"
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "advice"),
    [
        ('weapons = "bow"', 'weapons = "bwo"', 8, "Did you mean bow?"),
        ('"each wound"', '"each wond"', 14, "Did you mean wounds?"),
        ("in hard cover", "in soft cover", 14, "no such cover"),
        ('needs = "to_hit"', 'needs = "to_hot"', 13, "Did you mean to_hit?"),
        ('"4+", "5+"]', '"4+"]', 6, "one for each band"),
        ('"4+", "5+"]', '"4+", "five"]', 6, "neither a number nor a column"),
        ("[8, 16]", "[16, 8]", 6, "beyond the one before"),
        ('"4-6"', '"5-6"', 20, "nothing covers 4"),
        ('"4-6"', '"3-6"', 20, "3 is covered twice"),
        ('"1-3" = "graze"', '"1-3" = "grase"', 19, "Did you mean graze?"),
        ('"+1 wounds"', '"runs away"', 17, "Words for the referee go in (brackets)"),
        ("{ hit =", "{ hits =", 15, "Its outcomes are hit and miss"),
        ("{ hit =", "{ always =", 15, "on a line of its own"),
        ('"+1 wounds"', '"+d3 wounds"', 17, "cannot be rolled"),
        ('"target tests harm"', '"target tests harm, +1 wounds"', 15, 'Write "target +1 wounds", or put it first'),
        ('"+1 wounds"', '"test fire"', 11, "sets itself off for ever, through fire and harm"),
        ('at_limit = "casualty"', 'at_limit = "test harm"', 10, "for ever"),
        ('"d6"', '"200d6"', 12, "1 to 10 dice"),
        ('roll = "d6"', "dice = 500", 12, "at most 60 rolls"),
        ('roll = "d6"', 'rol = "d6"', 12, "Did you mean roll?"),
        ('side = "Them"', 'side = "Thm"', 4, "Did you mean Them?"),
        ('"2 Men" }]', '"2 Mice" }]', 4, "no troop type called"),
        ('"2 Men" }]', '"900 Men" }]', 4, "1 to 60 figures"),
    ],
)
def test_a_fault_has_its_line_and_a_suggestion(old, new, line, advice):
    assert faults_in(UserFile("a.toml", SOUND.encode())) == []
    faults = faults_in(UserFile("a.toml", SOUND.replace(old, new).encode()))
    assert any(fault.startswith(f"Line {line},") and advice in fault for fault in faults), faults


def test_several_faults_are_listed_at_once():
    text = SOUND.replace('"4-6"', '"5-6"').replace('weapons = "bow"', 'weapons = "bwo"').replace('"d6"', '"six"')
    assert len(faults_in(UserFile("a.toml", text.encode()))) == 3


def test_a_column_of_numbers_is_not_taken_for_a_yes_or_no():
    text = SOUND.replace('weapons = "bow"', 'weapons = "bow", aim = 3').replace('"each wound"', '"target aim"')
    assert 'Write "each target aim" to count it, or "target 1+ aim"' in faults_in(UserFile("a.toml", text.encode()))[0]
    for mended in ("each target aim", "target 1+ aim"):
        assert faults_in(UserFile("a.toml", text.replace("target aim", mended).encode())) == []


def test_a_chain_has_a_stated_length():
    def chain(length):
        tests = "".join(f'[tests.t{n}]\nalways = "test t{n + 1}"\n' for n in range(1, length))
        return faults_in(file_of(f'[troops]\nMan = {{}}\n{tests}[tests.t{length}]\nneeds = "4+"', "1 Man", "1 Man"))

    assert chain(6) == []
    assert "a chain of over 6 tests" in chain(7)[0]


TRIES = 60
SCRAPS = ["", "0", "-1", "99", "[]", "{}", "true", '"x"', '"each"', '"d6"', '"4+"', '"casualty"', '["a", 1]', "1.5"]
SCRAPS += ['"target"', '"test fire"', "{ a = 1 }", '"figures"', '"-"', '"+1"', '"(x"', '"never"', '"target figures"']


def mutated(text, chance):
    lines = text.splitlines()
    place = chance.choice([place for place, line in enumerate(lines) if line.strip()])
    values = list(re.finditer(r'"[^"]*"|-?\b\d+\b', lines[place]))
    if not values or chance.random() < 0.2:
        lines[place] = chance.choice(["", chance.choice(lines)])
    else:
        found = chance.choice(values)
        scrap = chance.choice([*SCRAPS, *chance.sample(re.findall(r'"[^"\n]*"', text), 10)])
        lines[place] = lines[place][: found.start()] + scrap + lines[place][found.end() :]
    return "\n".join(lines)


TEXTS = [path.read_text() for path in RULES.scenario_files]
TEXTS += [file_of(test_mechanics.BRIGADES, "4 Guards", "4 Line").data.decode()]
TEXTS += [file_of(test_mechanics.MUSKETS, "2 Riflemen", "2 Line").data.decode()]


@pytest.mark.parametrize("seed", range(len(TEXTS)))
def test_a_mutated_file_gives_a_playable_game_or_a_clear_refusal(seed):
    chance, played = random.Random(seed), 0
    for _ in range(TRIES):
        tried = None
        with suppress(Refusal):
            tried = loading.try_out(UserFile("a.toml", mutated(TEXTS[seed % len(TEXTS)], chance).encode()))
        if tried:
            assert tried_card(tried).lines and rulebook.topics(tried.setup.scenario)
            for _ in zip(range(12), play_at_random(RULES, tried.setup.scenario, seed), strict=False):
                played += 1
    assert played > TRIES
