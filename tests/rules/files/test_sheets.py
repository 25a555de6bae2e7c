"""A sheet's headings, and the line of each fault in its rows."""

import re

import pytest
from click.testing import CliRunner

from referee.scenarios import uploads
from terminal.cli import umpire
from tests.support.files import UNITS, refusal, scenario, tried

EXTRA_COLUMN = "name,class,figures,weapon,points\nGang,anarchists,6,pistol,60\nGuards,soldiers,6,rifle,90\n"
OTHER_HEADINGS = "Unit,Type,Models,Weapon\nGang,anarchists,6,pistol\nGuards,soldiers,6,rifle\n"
SQUADS = "name,side,kind,men,weapons\nA,red,partisan,2,MP\nB,blue,regular,3,MG\n"
TEMPLATES = {name: path.read_text() for name, path in uploads.built_in().items() if path.suffix == ".csv"}


def headed(text, header):
    return header + text[text.index("\n") :]


async def test_an_unused_column_is_ignored_and_listed(alice):
    assert scenario(EXTRA_COLUMN) == scenario(UNITS)
    opened = await alice("game new", game="sidney", mode="tabletop", file=("ours.csv", EXTRA_COLUMN.encode()))
    assert "6 soldiers with rifles" in opened.public
    assert "Columns ignored: “points”." in opened.private


def test_the_terminal_lists_an_unused_column_too(tmp_path):
    (path := tmp_path / "ours.csv").write_text(EXTRA_COLUMN)
    play = ["play", "--mode", "tabletop", "--db", str(tmp_path / "db"), "--file"]
    for command in (["check"], play):
        assert "Columns ignored: “points”." in CliRunner().invoke(umpire, [*command, str(path)]).output


@pytest.mark.parametrize(
    ("text", "header"),
    [
        (UNITS, OTHER_HEADINGS.splitlines()[0]),
        (UNITS, "Unit name*,Troop type,Qty,Armed with:"),
        (SQUADS, "Unit,Side,Type,Models,Weapon"),
        (SQUADS, "Squad,Faction,Class,Figures,Arms"),
        ("name,damage,copies,rounds\nFlak,3,2,4\n", "Weapon,Dmg,Qty,Ammo"),
        ("name,health,speed,accuracy\nAsh,2,2,3\n", "Fighter,HP,Move,Aim"),
        ("weapon,to,needs\nrifle,9,4\n", "Weapon,Range (in),To hit"),
    ],
)
def test_usual_synonyms_are_understood(text, header):
    assert scenario(headed(text, header)) == scenario(text)
    assert not tried(headed(text, header)).document.notes


def test_the_cells_tell_two_games_with_the_same_headings_apart():
    text = "Unit,Side,Type,Men,Weapon\nGang,anarchists,anarchists,6,pistol\nGuards,authorities,soldiers,6,rifle\n"
    assert scenario(text) == scenario(UNITS)


@pytest.mark.parametrize("heading", ["Faction", "Colour", "Points", "Quality", "Wounds", "Country", "Slot", "Rules"])
def test_a_common_heading_is_taken_for_no_slip_and_no_other_game(heading):
    for text in (UNITS, "name,damage\nFlak,3\n", "range,R\n1-9,20\n"):
        wider = text.replace("\n", ",x\n").replace(",x", f",{heading}", 1)
        assert scenario(wider) == scenario(text)


def test_a_sheet_that_the_first_release_took_reads_as_it_did():
    text = ",name,damage\n,#Hashtag,4\n# spare,Flak,3\nTotal,7\n\x1a"
    assert [card.name for card in scenario(text).cards.weapons] == ["#Hashtag"]


def test_a_synonym_gives_way_to_the_columns_own_name():
    text = headed(EXTRA_COLUMN, "name,class,figures,weapon,size")
    assert (scenario(text), tried(text).document.notes) == (scenario(UNITS), ("Columns ignored: “size”.",))


def test_whatever_else_is_passed_over_is_listed():
    text = ",name,damage\n0,Flak,3\n1,#Hashtag,4\n,Total,7\n"
    assert [card.name for card in scenario(text).cards.weapons] == ["Flak"]
    assert tried(text).document.notes == (
        "Columns ignored: any with no heading.",
        "Lines skipped as remarks or a total: 3 and 4.",
    )


@pytest.mark.parametrize(
    ("header", "problem"),
    [
        ("name,class,figures,weapon,snipres", "Line 1: there is no column called “snipres”. Did you mean snipers?"),
        ("name,class,figures,weapon,grenads", "Did you mean bombs?"),
        ("nmae,class,figures,weapon,points", "Line 1: there is no column called “nmae”. Did you mean name?"),
        ("name,class,models,weapon,count", "the column figures is there twice, as “models” and “count”"),
        ("name,class,figures,damage,points", "The Siege of Sidney Street units, which also needs weapon."),
        ("weapon,to (cm),needs,a,b", "Sidney Street firing, which also needs to."),
        ("Colour,Shape,Smell,Taste,Feel", "no sheet with the headings “Colour”, “Shape”, “Smell”, “Taste” and “Feel”."),
    ],
)
def test_a_doubtful_header_is_refused(header, problem):
    assert problem in refusal(headed(EXTRA_COLUMN, header))


async def test_an_unknown_sheet_is_offered_a_template_that_loads(alice, tmp_path):
    (path := tmp_path / "army.csv").write_text("Unit,Models,Points,Type\nBoyz,10,90,Infantry\n")
    said = await alice.refused("files upload", file=("army.csv", path.read_bytes()))
    assert "Line 1: I know no sheet with the headings “Unit”, “Models”, “Points” and “Type”." in said
    assert "Sidney Street units, which also needs weapon." in said
    name = re.search(r"/files download name:(.*) gives a template", said)[1]
    [template] = (await (await alice.tries("files download", name=name)).files()).items()
    assert template[0] == "sidney_units.csv"
    assert "no problems" in await alice.asks("files upload", file=template)
    command = re.search(r"`umpire (.*)` gives", CliRunner().invoke(umpire, ["check", str(path)]).stderr)[1]
    assert CliRunner().invoke(umpire, command.split()).stdout_bytes == template[1]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (UNITS + "gang,police,2,rifle\nMore,police,0,rifle\nGuards,police,2,rifle\n", [4, 5, 6]),
        ("name,class,figures,weapon,snipers\nA,soldiers,6,rifle,3\nB,soldiers,6,rifle,3\n", [3]),
        ("name,class,figures,weapon,arrives\nA,soldiers,6,rifle,30\nB,anarchists,6,rifle,1\n", [2]),
        (SQUADS + "A,red,crew,2,\nC,red,crew,2,MG\n", [4, 5]),
        ("name,damage\nFlak,3\nMedkit,2\nflak,4\n", [3, 4]),
        ("name,health,speed,accuracy\n" + "".join(f"{name},2,2,3\n" for name in "ABCDEFG"), [8]),
        ("weapon,to,needs\nlaser,9,4\nsniper rifles,9,7\n,9,4\n", [2, 3, 4]),
        ("weapon,to,needs\nrifle,9,4\nrifles,18,5\n", [3]),
        ("range,R\nnear,9\n6-9,8\nfar,7\n", [2, 4]),
        ("from,hits on\n1,3\n9,7\n4,5\n", [4]),
        (TEMPLATES["sniper hand-to-hand"].replace("\n3,", "\n9,"), [5]),
    ],
    ids=lambda value: str(value)[-14:],
)
def test_every_fault_in_a_row_has_its_line(text, lines):
    assert sorted(int(re.match(r"Line (\d+)", line)[1]) for line in refusal(text).splitlines()) == lines


@pytest.mark.parametrize("name", TEMPLATES)
def test_no_cell_can_be_wrong_without_its_line(name):
    rows = [line.split(",") for line in re.sub(r'"[^"]*"', "", TEMPLATES[name]).splitlines()]
    for column, heading in enumerate(rows[0]):
        faulty = [*rows[2][:column], "?" * 400, *rows[2][column + 1 :]]
        said = refusal("\n".join(map(",".join, [*rows[:2], faulty, *rows[3:]])))
        assert re.search(r"(?m)^Line 3\b", said), heading
        assert all(line.startswith("Line ") for line in said.splitlines()), heading
