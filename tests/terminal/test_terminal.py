import re
import sqlite3
import zlib
from contextlib import closing

import pytest
from click.testing import CliRunner

from referee.scenarios import loading
from rules.registry import RULESETS
from terminal.cli import umpire
from terminal.commands import read
from terminal.play import play_lines

TABLETOP = ("play", "--mode", "tabletop")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = {"DISCORD_TOKEN": None, "UMPIRE_GUILD": None, "UMPIRE_DB": str(tmp_path / "umpire.db")}
    return lambda *words, lines="", **env: CliRunner().invoke(
        umpire, words, input=lines, env={**settings, **env}, catch_exceptions=False
    )


def test_a_game_is_played_from_a_pipe_in_a_database_of_its_own(run, tmp_path):
    result = run(*TABLETOP, lines="dice 6 6\nfire 1a 2 range:6; done\ndo 2,3,4 surrender\n")
    assert result.exit_code == 0
    assert "Gang 1a fired on Constables: 1 hit" in result.stdout
    assert "Victory for the Anarchists" in result.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["umpire-play.db"]


def test_a_saved_game_resumes(run):
    run(*TABLETOP, lines="done\nquit\ndone\n")
    result = run(*TABLETOP, lines="done\n")
    assert "Resuming your saved game" in result.stdout
    assert "Move 2 of 12: Anarchists to play" in result.stdout


def test_a_refused_line_is_reported_and_the_rest_are_played(run):
    result = run(*TABLETOP, lines="fire 1 2 range:99\ncharge\ndone\n")
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 2
    assert "Out of range" in result.stderr
    assert "Authorities to play" in result.stdout


def test_commands_copied_from_discord_work(run):
    lines = [
        "/roster unit name:[red]Mob side:anarchists class:1 figures:3 weapon:rifle",
        "/roster show",
        "/game start",
        "/fire who: 5 target: 2 range: 6",
        "/referee set who:1 field:markers value:1",
        "/audit roll number:1",
        "/audit log",
        "/rules topic:morale",
        "/help",
        "/game concede seat:Anarchists",
        "new",
    ]
    result = run(*TABLETOP, lines="\n".join(lines))
    assert (result.exit_code, result.stderr) == (0, "")
    for part in ("[red]Mob fired", "markers set to 1", "Roll #1: hit", "Street: Morale", "Victory for the Authorities"):
        assert part in result.stdout


def test_with_no_token_it_explains_and_demonstrates(run):
    result = run()
    assert (result.exit_code, result.stderr) == (0, "")
    for part in ("Reset Token", "DISCORD_TOKEN=", "Guards fired on Gang", "umpire play"):
        assert part in result.stdout


@pytest.mark.parametrize(("env", "named"), [({}, "DISCORD_TOKEN"), ({"UMPIRE_GUILD": "mine"}, "UMPIRE_GUILD")])
def test_a_missing_or_wrong_setting_is_one_line(run, env, named):
    result = run("run", **env)
    assert result.exit_code == 2
    [line] = result.stderr.splitlines()
    assert named in line


def test_an_unwritable_database_is_one_line(run, tmp_path):
    (tmp_path / "file").touch()
    result = run("play", "--db", "file/umpire.db")
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    assert "Cannot use the database" in line


@pytest.mark.parametrize(("game", "mode"), RULESETS)
def test_nothing_speaks_of_discord(run, game, mode):
    lines = "help board turn undo new charge rules start start help suggest remove_1 fire_9_9 log end end done"
    result = run("play", game, "--mode", mode, lines=lines.replace(" ", "\n").replace("_", " "))
    assert " begins" in result.stdout
    assert "`end; new`" in result.stderr
    assert re.findall(r"(?i).*(?:\s/[a-z]|\bpress|\btap|thread|channel|button).*", result.output) == []


@pytest.mark.parametrize("line", ["set 1 markers 2", "set Gang markers to 2", "set 1 markers value:2"])
def test_a_correction_needs_no_option_names(run, line):
    assert "Gang: markers set to 2" in run(*TABLETOP, lines=f"start\n{line}\n").stdout


def test_a_correction_may_have_names_of_several_words():
    [order] = read("set Red patrol turn limit 12", ("prone", "turn limit"))
    assert order.options == {"who": "Red patrol", "field": "turn limit", "value": "12"}


def test_advice_starts_the_game_as_the_first_card_says(run):
    result = run("play", "sidney", lines="suggest\n?\nhelp morale\nexit\ncharge\n")
    assert (result.exit_code, result.stderr) == (0, "")
    for part in ("The veteran would do this next", "suggest, auto", "Street: Morale"):
        assert part in result.stdout


def test_under_fog_the_status_shows_your_own_men(run):
    status = run("play", "--scenario", "patrol", "--against", "random", lines="status\n").stdout.split("umpire>")[1]
    assert re.search(r"1a [A-Z]+\d", status)
    assert not re.search(r"2a [A-Z]+\d", status)


def test_the_computers_plot_is_not_shown(run):
    lines = "do 1a prone\ndone\ndone\n"
    shown = run("play", "sniper", "--against", "veteran", lines=lines).stdout
    assert "Handed in: Blue" in shown
    assert re.findall(r"Plotted.*", shown) == ["Plotted for 1a: lie prone"]


def test_your_secrets_come_once_and_before_the_prompt(run):
    shown = run("play", "frag", lines="start\n").stdout
    before, after = shown.split("▶")
    assert (before.count("Ash draws the"), after.count("draws")) == (2, 0)


def test_undo_takes_back_your_own_order_and_not_just_the_computers_reply(run):
    shown = run("play", "frag", "--against", "random", lines="done\nundo\nlog\n").stdout
    mine = re.search(r"umpire> done\n.*?^Entry (\d+) ·", shown, re.DOTALL | re.MULTILINE)[1]
    assert f"Entry {mine} (void) · you" in shown
    assert "(void) · Umpire" in shown


def test_orders_handed_back_fail_a_pipe(run):
    result = run(*TABLETOP, lines="move 1; fire 1 2 range:99\n")
    assert "not carried out" in result.stdout
    assert result.exit_code == 1


def test_a_terminal_game_can_be_exported_and_verified(run, tmp_path):
    lines = "fire 1 4 range:6\nrewind\naudit 1\nroll 3d1; d4\nodds 2d6\nluck\nend\n/audit verify\nexport\n"
    result = run(*TABLETOP, lines=lines)
    assert (result.exit_code, result.stderr) == (0, "")
    for part in ("Void: that entry", "3 on 3d1", "on 1d4", "16.7% 1/6", "4.0 expected", "It holds"):
        assert part in result.stdout
    [export] = tmp_path.glob("*.json")
    assert "rules were replayed" in run("verify", str(export)).stdout


@pytest.mark.parametrize("words", [(), ("--against", "random"), ("--mode", "tabletop")], ids=str)
def test_a_game_with_ready_made_fighters_replays(run, words):
    assert "rules were replayed" in run("play", "frag", *words, lines="done\nend\nverify\n").stdout


ARENA = 'game = "frag"\nmap = """\n1...2\n"""\n'


def test_an_edited_file_is_a_new_game_and_an_unedited_one_resumes(run, tmp_path):
    def resumes(text):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        result = run("play", "--file", "mine.toml", lines="start\n")
        return "Resuming" in result.stdout

    assert [resumes(ARENA), resumes(ARENA + "# a note"), resumes(ARENA.replace("...", "...."))] == [False, True, False]


def test_the_picture_option_may_come_first_and_never_overwrites_a_scenario(run, tmp_path):
    for name in ("a.toml", "b.toml"):
        (tmp_path / name).write_text(ARENA, encoding="utf-8")
    assert run("check", "--picture", "a.toml").exit_code == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert run("check", "--picture", "a.toml", "b.toml").exit_code == 2
    assert (tmp_path / "a.toml").read_text(encoding="utf-8") == ARENA
    assert [run("check", *words).exit_code for words in ((), ("--picture", "none.toml"))] == [2, 2]


def test_a_computer_on_the_tabletop_is_refused_before_anything_is_saved(run, tmp_path):
    assert run(*TABLETOP, "--against", "veteran").exit_code == 2
    assert not list(tmp_path.iterdir())


def test_colour_is_for_terminals_that_want_it(run):
    def board(**env):
        settings = {"FORCE_COLOR": None, "NO_COLOR": None, "TERM": "xterm", "COLORTERM": "truecolor", **env}
        return run("play", "frag", lines="start\nend\n", **settings).stdout

    coloured = board(FORCE_COLOR="1")
    backgrounds = dict(map(reversed, re.findall(r"\x1b\[1;3[07];48;2;([\d;]+)m(@\d)", coloured)))
    assert backgrounds["@1"] != backgrounds["@2"]
    assert "\x1b[1mFrag with Camping Out begins" in coloured
    assert "\x1b" not in board()
    assert "48;2" not in board(FORCE_COLOR="1", NO_COLOR="1")


@pytest.mark.parametrize(
    ("scenario", "keys", "absent"),
    [
        ("airlock", ("@1 Ash", "~~ acid", "W weapon"), "teleporter"),
        ("siege", ("S stairs", "-- low wall"), "on fire"),
        ("block", ("= window", "? last seen"), "x down"),
    ],
)
def test_a_text_board_has_a_key_to_the_marks_on_it(tmp_path, scenario, keys, absent):
    words = ["play", "--scenario", scenario, "--mode", "board", "--db", str(tmp_path / "play.db")]
    shown = CliRunner().invoke(umpire, words, input="start\nboard\n").output
    assert [key for key in (*keys, absent) if key in shown] == list(keys)


def test_what_a_user_typed_is_never_reworded(run):
    result = run(*TABLETOP, lines="roll 1d6 # swim in the channel, or use /game start\n")
    assert "· swim in the channel, or use /game start" in result.stdout


def test_a_changed_switch_is_another_game_even_if_it_is_the_usual_value_elsewhere(run):
    patrol = ("play", "sniper", "--scenario", "patrol")
    assert "Differs" not in run(*patrol, lines="start\n").stdout
    longer = run(*patrol, "--switches", "turn_limit:20", lines="start\n").stdout
    assert "Resuming" not in longer
    assert "Differs from the default: turn_limit 20." in longer
    assert "Resuming" in run(*patrol).stdout


def move_to_released_slot(database, *setting):
    slot = zlib.crc32(repr((*setting, None, [])).encode())
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE trails SET channel_id = ?, revision = revision + 1", [slot])


def test_games_saved_by_the_first_release_resume(run, tmp_path):
    raid, patrol = ("play", "--scenario", "raid", "--db", "a.db"), ("play", "--scenario", "patrol", "--db", "b.db")
    run(*raid, lines="start\n")
    move_to_released_slot(tmp_path / "a.db", "sidney", "board", "The dawn raid", ["move_limit 5"])
    assert "Resuming" in run(*raid).stdout
    run(*patrol, lines="start\n")
    move_to_released_slot(tmp_path / "b.db", "sniper", "board", "Patrol clash", [])
    assert "Resuming" in run(*patrol).stdout
    assert "Resuming" not in run(*patrol, "--switches", "turn_limit:20").stdout


def test_two_terminals_can_share_a_database(tmp_path):
    path = tmp_path / "play.db"
    first, second = (loading.settle(RULESETS[game, "tabletop"]) for game in ("sidney", "sniper"))

    def lines():
        yield "start"
        assert play_lines(path, second, ["start"])
        yield "end; new; start"

    assert play_lines(path, first, lines())
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT id, running FROM trails").fetchall() == [(1, 0), (2, 1), (3, 1)]


def test_the_roster_is_cleared_and_figures_are_named_and_reinforced(run):
    lines = [
        "clear authorities",
        "unit Yard side:authorities class:police figures:3 weapon:rifle",
        "name Gang Fritz, Joseph",
        "start",
        "/roster name who:2 names:Tom",
        "unit Guards side:authorities class:police figures:3 weapon:rifle",
        "fire Fritz Guards range:6",
        "verify",
    ]
    result = run(*TABLETOP, lines="\n".join(lines))
    assert (result.exit_code, result.stderr) == (0, "")
    for words in ("3 units left the roster", "Tom (2a)", "Fritz (1a) fired on Guards", "It holds"):
        assert words in result.stdout


@pytest.mark.parametrize("options", [("--mode", "tabletop"), (), ("--against", "random")])
def test_a_fighter_who_joins_late_is_played(run, options):
    start = "" if "--against" in options else "start\n"
    lines = start + "fighter Zed health:2 speed:2 accuracy:3\n" + "done\n" * 6 + "verify"
    result = run("play", "frag", *options, lines=lines)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "It holds" in result.stdout
