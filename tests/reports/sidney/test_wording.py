"""The sentences of Sidney Street's events, prompts and status."""

import re

import pytest
from click.testing import CliRunner

import reports.sidney.wording  # noqa: F401  (registers its events with `tell`)
from reports.card import plain
from reports.sidney import status
from reports.wording.dispatch import told
from rules.refusal import Refusal
from rules.sidney.events import Volley
from rules.text.spans import Command, InDiscord, as_string
from terminal.cli import umpire
from tests.rules.sidney.conftest import Siege
from tests.rules.sidney.streets import RULES, SIEGE, Street, Table, TypedDice
from tests.support.harness import opening

BOMB = "fire 1 2 weapon:bomb range:4"
BOMB_THE_PUB = "fire 1 weapon:bomb range:4 building:Pub"
BOTH_FIRE = "fire 1a 2 range:6; done; fire 2a 1 range:6; done"


def words(events):
    return "\n".join(plain(line) for line in told(events))


def shown(game, corrections, lines, faces):
    """Makes corrections such as `1:markers=2`, plays the lines, and gives the events, prompts and status in words."""
    events = []
    for correction in filter(None, corrections.split("; ")):
        who, field, value = re.split("[:=]", correction)
        events += game.set(who, **{field: value})
    if lines:
        events += game(lines, faces)
    prompts = [as_string(decision.prompt) for decision in game.rules.pending(game.state)]
    view = game.rules.view(game.state, None)
    report = [*status.situation(view), *status.forces(view, "anarchists"), *status.forces(view, "authorities")]
    return "\n".join([words(events), *prompts, *map(plain, report)])


def case(lines, *sentences, faces="", given=""):
    return pytest.param(given, lines, faces, sentences, id=sentences[0])


VOLLEYS = [
    case(
        "fire 1a-c 2 range:6",
        "Gang 1a-c fired on Constables: 2 hits (2a-b fell)",
        "[3] miss",
        "[4] hit 2a",
        "[6] hit 2b",
        "Constables: 4 of 6",
        faces="3 4 6",
    ),
    case(
        "fire 1 2 range:6 own_cover:hard",
        "Gang fired on Constables",
        "Pistols at 6 in, short range: 4+. Firing from hard cover +1, so 3+.",
        "arc of fire is 45°",
    ),
    case(
        "done; fire 4 1 range:12",
        "Guards fired on Gang",
        "4a-b: Sniper rifles at 12 in, short range: 4+.",
        "4c-h: Marksman rifles at 12 in, short range: 4+.",
    ),
    case("done; fire 2 1 range:12", "Rifles at 12 in, long range: 5+.", "police fire at the nearest enemy"),
    case("done; fire 2a 1 range:6", "Constables 2a fired on Gang"),
    case("done; fire 2,3a 1 range:6", "Constables, Detectives 3a fired on Gang"),
    case("fire 1a 2 range:7", "Pistol at 7 in, long range: 5+."),
    case("done; fire 4 1 range:20", "No legal shot, so still to fire: 4c-h."),
    case("fire 1 4a range:6", "Gang 1a-b fired on Guards 4a: 1 hit", "1a-b fired", faces="1 6"),
    case("fire 1a 2 range:6 cover:light own_cover:hard", "Firing from hard cover +1, light cover −1, so 4+."),
    case("fire 1a 2 range:6 cover:smoke", "Obscured −1, so 5+."),
    case("fire 1a 2 range:6 cover:hard+obscured", "Hard cover −1, obscured −1, so 6."),
    case("fire 1a 2 range:6", "Suppressed −1, so 5+.", given="1:markers=1"),
]
MORALE = [
    case(
        "fire 1a-d 2 range:6",
        "4 hits (2a-d fell); Constables suppressed",
        "Morale, 5 of 6 left: needs 2+",
        "Morale, 2 of 6 left: under half strength −1, needs 3+",
        "[2] passes.",
        "[2] fails: 1 marker, suppressed.",
        faces="6 6 6 6",
    ),
    case("fire 1a-d 4 range:6", "Guards routing", "retiring −1, needs 3+", faces="6 6 6 6 1 1"),
    case("fire 1 2 range:6", "Constables wiped out", faces="6 6 6 6 6 6"),
    case("fire 1a 2 range:6 cover:light", "in cover +1, cannot fail", faces="6 1"),
    case("morale 1", "Morale test for Gang: failed, now suppressed", faces="1"),
    case("move 1", "may not end nearer their nearest enemy", given="1:markers=1"),
    case(
        "move 1a-d; done",
        "While retiring, Gang must move away from the enemy",
        "Retiring, and did not move: Gang 1e-h",
        given="1:markers=2",
    ),
    case("done", "Constables must rout", "What became of them?", given="2:markers=3"),
    case("done; done", "Constables kept running", "Still to act: Detectives and Guards.", given="2:markers=3"),
    case("done; do 2 surrender", "Constables surrendered", "6 captured", given="2:markers=3"),
    case("done; do 2 left the table", "a loss, not an escape", "6 fled", given="2:markers=3"),
]
BOMBS = [
    case(BOMB, "Gang 1h lit a petrol bomb, to throw at Constables 2a"),
    case(f"{BOMB}; interrupt 2a range:6", "1 free shot at the bomber", "Free shot: Constables 2a fired"),
    case(
        f"{BOMB}; interrupt 4a range:6; done",
        "Free shot: Guards 4a fired on Gang 1h: no hits",
        "The Authorities pass up their free shots.",
        "Gang 1h threw at Constables 2a: a miss",
    ),
    case(f"{BOMB}; done", "it burst (2a fell)", faces="4"),
    case(f"{BOMB}; interrupt 2a range:6; done", "The bomb went off", "nothing catches fire", faces="6"),
    case(f"{BOMB}; interrupt 2a range:6; do burn Pub", "1h fell at Pub.", "Pub is on fire", faces="6"),
    case(f"{BOMB_THE_PUB}; done", "Who is inside Pub? So far: nobody.", "🔥 Pub: smoke 1 of 5", faces="6"),
    case(
        f"{BOMB_THE_PUB}; done; done; do 2 inside; do 2e-f not inside; do 4a inside; done",
        "everyone inside Pub: Constables 2a-d, Guards 4a.",
        "Not inside Pub: Constables 2e-f.",
        "Still to act: Gang.",
        faces="6",
    ),
    case("done", "Constables must leave Pub by move 6", given="2:building=Pub; Pub:smoke=1"),
    case("done", "Must start down now: 2f.", given="2:building=Pub; 2f:floor=3; Pub:smoke=3"),
    case(
        "done; done; done; done",
        "smoke 5 of 5.\nMove 2 of 12",
        "must leave Pub in this move",
        "Lost in the fire at Pub: Constables 2e-f",
        given="2e-f:building=Pub; Pub:smoke=4",
    ),
    case("done", "Constables may stay in Pub", given="game:move=8; 2:building=Pub; Pub:smoke=1"),
]
MOVES_AND_ENDINGS = [
    case("move 1a-b", "Gang 1a-b moved (at most 12 in), in the open."),
    case("done; move 2a Yard", "Constables 2a moved to Yard (at most 8 in)"),
    case("move 1a up", "1a upstairs in Pub", given="1a:building=Pub"),
    case("done; done", "Move 1 of 12: Authorities to play", "Move 2 of 12: Anarchists to play"),
    case("done", "Reinforcements: Guards", given="4:fate=still to arrive"),
    case(
        f"{BOTH_FIRE}; move 1a-b off; move 1c off",
        "2 away, of the 3 needed",
        "Victory for the Anarchists: three escaped",
    ),
    case(f"{BOTH_FIRE}; move 1a-b off; do 1 surrender", "A draw: too few escaped"),
    case("done; done", "Victory for the Anarchists: held out to the last move", given="game:move=12"),
    case("done; do 2,3,4 surrender", "Victory for the Anarchists: no enemy left"),
    case("do 1 surrender", "Victory for the Authorities: every anarchist dead or a prisoner"),
]


@pytest.mark.parametrize(("given", "lines", "faces", "sentences"), [*VOLLEYS, *MORALE, *BOMBS, *MOVES_AND_ENDINGS])
def test_the_tabletop_in_words(given, lines, faces, sentences):
    text = shown(Table(), given, lines, faces)
    for sentence in sentences:
        assert sentence in text


@pytest.mark.parametrize(
    ("units", "given", "lines", "sentence"),
    [
        (("A10", "X18"), "", "move 1a X10", "Gang moved towards X10"),
        (("F7/2", "X18"), "", "move 1a G7/2 face:SE", "moved to G7 upstairs\nFacing south-east: 1a at G7 upstairs."),
        (("A10:N A11:E", "X18"), "", "", "1a-b outside · facing north (1a), east (1b)"),
        (("A10", "X18"), "", "move 1 enemy", "Gang moved towards the enemy"),
        (("F11 R10", "X18"), "", "move 1 Number 100", "Gang moved to Number 100\nFell short: 1b."),
        (("A10 A11:N", "F11"), "", "move 1b face:enemy", "Gang 1b turned to face east\nFacing east: 1b at A11."),
        (("F7", "D6/2"), "", "move 1a up", "moved towards the stairs"),
        (("F7/2", "X18"), "", "move 1a down", "moved downstairs"),
        (("M10 M11", "H10"), "1:markers=2", "move 1a O10; done", "Gang 1b retired"),
        (("H10", "L10", "A18"), "2:markers=3", "done", "Police routed"),
        (("A10 A11", "F10"), "1a:fate=casualty; 2a:position=A10; 1a:fate=standing", "", "Gang 1a came on"),
        (("A10", "F10"), "2a:position=b10", "", "position set to B10, still facing W"),
        (("D9", "X18"), "1a:facing=northeast", "", "facing set to NE"),
        (("D9", "X18"), "1a:facing=northeast", "", "1a in Number 100 · facing north-east"),
        (("L11:S", "X18"), "1a:bomb=yes", "fire 1a L13 weapon:bomb", "to throw at Rising Sun, L13"),
    ],
)
def test_the_board_in_words(units, given, lines, sentence):
    assert sentence in shown(Street(*units), given, lines, "")


def test_morale_tests_name_their_unit_when_a_volley_hits_two():
    text = words(Street("M11:W R11:E", "K11 A18", "T11 X1")("fire 1", "6 6"))
    assert "Police:\nMorale, 1 of 2" in text
    assert "Guards:\nMorale, 1 of 2" in text


@pytest.mark.parametrize(("who", "headline"), [("1a", "Gang 1a fired on"), ("1a-b", "Gang 1a-b fired on")])
def test_a_volley_from_the_first_release_is_still_told(who, headline):
    stored = Table()(f"fire {who} 2 range:6")[0].model_dump(exclude_defaults=True)
    assert headline in words([Volley.model_validate(stored)])


@pytest.fixture
def deploying():
    street = Street("F7", "X18")
    street.state, street.events = RULES.setup(SIEGE, TypedDice(""))
    return street


def test_deployment_in_words(deploying):
    assert "set out as the scenario suggests" in words(deploying.events)
    text = shown(deploying, "", "move 1 down; done; do 4e-f snipers", "")
    assert "Gang 1c-h deployed down" in text
    assert "The Anarchists are ready." in text
    assert "Picked as snipers: 4e-f" in text
    assert "marksman rifles 4a-d · sniper rifles 4e-f" in text
    assert "Guards: 6 to come" in text


def test_a_volley_on_offer_says_what_to_expect():
    street = Street("A10", "E10 F10", turn="authorities")
    labels = [offer.label for offer in RULES.offers(RULES.view(street.state, "authorities"), "authorities")]
    assert labels[0] == "Police at Gang: 2 shots, 0.8 hits expected"


def test_a_refusal_marks_its_button_and_its_command(deploying):
    with pytest.raises(Refusal) as refusal:
        deploying("fire who:1")
    assert refusal.value.spans[1:] == (InDiscord("Press Ready, or use ", "Type "), Command("done"), ".")


def test_a_refusal_that_repeats_a_prompt_keeps_its_command():
    table = Table()
    table(BOMB)
    with pytest.raises(Refusal) as refusal:
        table("move 2")
    assert Command("interrupt", "who: range:") in refusal.value.spans


async def test_the_roster_in_words(alice):
    await opening(alice)
    unit = {"name": "Fusiliers", "side": "authorities", "class": "2", "weapon": "rifle"}
    assert "1 soldier with a rifle" in (await alice("roster unit", figures=1, **unit)).private
    assert "2 snipers" in (await alice("roster unit", figures=6, snipers=2, **unit)).private
    assert "changed to 9 soldiers" in (await alice("roster unit", figures=9, snipers=1, bombs=1, **unit)).private
    assert "Constables left the roster" in (await alice("roster remove", who="Constables")).private
    await alice("game start")
    roster = await alice.asks("roster show")
    assert "4 Fusiliers: 9 of 9\n\u2003marksman rifles 4b-i · sniper rifle 4a · petrol bomb 4i" in roster
    assert "Constables" not in roster


async def test_a_card_marks_typed_dice_and_the_status_names_the_winner(solo, alice):
    await alice("referee dice", faces="4")
    assert re.search(r"#\d \[4] typed hit 2a", (await alice("fire", who="1a", target="2", range="6")).public)
    await alice("do", what="surrender")
    assert "Over, won by Authorities" in await alice.asks("game status")


@pytest.mark.parametrize(
    ("gang", "police", "working"),
    [
        ("Q5:E", "S5", "4 in, short range: 4+.\n"),
        ("Q5:E", "R6", "2.8 in, short range: 4+.\n"),
        ("A10:E", "D10", "6 in, short range: 4+.\n"),
        ("A10:E", "G10", "12 in, long range: 5+.\n"),
        ("F9", "F11", "Firing from hard cover +1, so 3+."),
        ("F8", "F11", "Firing from hard cover +1, so 3+."),
        ("F11", "F9", "Hard cover −1, so 5+."),
        ("F11", "F9/3", "4 in, short range: 4+. Hard cover −1, so 5+."),
        ("T11", "T8", "Hard cover −1, so 5+."),
        ("R8", "T8", "4 in, short range: 4+.\n"),
        ("C11", "E11", "Light cover −1, so 5+."),
        ("D6:E", "D6/2", "2 in, short range: 4+. Hard cover −1, so 5+."),
        ("D6/2:E", "D6", "2 in, short range: 4+. Firing from hard cover +1, so 3+."),
    ],
)
def test_a_measured_shot_shows_its_working(gang, police, working):
    assert working in words(Street(gang, police)("fire 1a 2a"))


@pytest.mark.parametrize(
    ("scenario", "lines", "parts"),
    [
        ("siege", "", ["##1a##+ ##1b##", "Upstairs: 1c D9/2", "Facing: N 2"]),
        ("siege", "/referee set who:Number 100 field:smoke value:2\n", ["^^ on fire", "smoke 2 of 5"]),
        ("raid", "fire who:1\n" + "done\n" * 10, ["Victory for the Anarchists: held out"]),
    ],
)
def test_the_terminal_plays_on_a_text_board(tmp_path, scenario, lines, parts):
    words = ["play", "sidney", "--scenario", scenario, "--db", str(tmp_path / "play.db")]
    result = CliRunner().invoke(umpire, words, input=f"done\n{lines}board\n", catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    for part in parts:
        assert part in result.stdout


async def test_the_status_shows_every_field_that_can_be_corrected(solo, alice):
    siege = Siege(alice)
    for who, field, value, shown in [
        ("2", "figures", 3, "Constables: 3 of 6"),
        ("2", "figures", 5, "Constables: 5 of 6"),
        ("2", "markers", 2, "5 of 6, retiring"),
        ("3a", "fate", "captured", "1 captured"),
        ("1a", "moved", "yes", "1a moved"),
        ("1b", "fired", "yes", "1b fired"),
        ("1c", "bomb", "yes", "petrol bombs 1c,1g-h"),
        ("4", "cover", "hard", "in hard cover"),
        ("4a", "building", "Brewery", "4a in Brewery"),
        ("4a", "floor", 3, "4a on floor 3 in Brewery"),
        ("brewery", "smoke", 4, "Brewery: smoke 4 of 5"),
        ("game", "move", 7, "Move 7 of 12"),
    ]:
        await siege.set(who, **{field: value})
        assert shown in await siege.status()


@pytest.mark.parametrize("hits", [0, 99])
async def test_a_volley_of_a_hundred_is_split_or_attached_and_never_cut(alice, hits):
    await opening(alice)
    for name, side, kind in (("Gang", "anarchists", "1"), ("Constables", "authorities", "3")):
        await alice("roster unit", name=name, side=side, figures=100, weapon="rifle", **{"class": kind})
    await alice("game start")
    await alice("referee dice", faces=" ".join("6" * hits + "1" * 100))
    volley = await alice("fire", target="2", range="5")
    whole = volley.public + "".join(data.decode() for data in (await volley.files()).values())
    assert {int(number) for number in re.findall(r"#(\d+) \[", whole)} == set(range(1, 101 + hits))
    assert "Gang fired on Constables" in volley.public
    assert volley.buttons == ["My turn", "End turn"]
