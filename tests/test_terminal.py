import pytest
from click.testing import CliRunner

from terminal.cli import umpire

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
    assert "Gang 1a fires on Constables: 1 hit" in result.stdout
    assert "Victory for the Anarchists" in result.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["umpire-play.db"]


def test_a_saved_game_resumes(run):
    run(*TABLETOP, lines="done\nquit\ndone\n")
    result = run(*TABLETOP, lines="done\n")
    assert "Resuming your saved game" in result.stdout
    assert "Move 2 of 12: the Anarchists' turn" in result.stdout


def test_a_refused_line_is_reported_and_the_rest_are_played(run):
    result = run(*TABLETOP, lines="fire 1 2 range:99\ncharge\ndone\n")
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 2
    assert "Out of range" in result.stderr
    assert "Authorities' turn" in result.stdout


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
    for part in ("[red]Mob fires", "markers set to 1", "Roll #1: hit", "Street: Morale", "Victory for the Authorities"):
        assert part in result.stdout


def test_with_no_token_it_explains_and_demonstrates(run):
    result = run()
    assert (result.exit_code, result.stderr) == (0, "")
    for part in ("Reset Token", "DISCORD_TOKEN=", "Guards fire on Gang", "umpire play"):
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
