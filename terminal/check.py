"""`umpire check`, and `umpire template` for a file to start from."""

from pathlib import Path

import click

from referee.scenarios import loading, uploads
from referee.scenarios.loading import UserFile
from reports.cards.files import tried_card
from reports.pictures import boards
from rules.files.decoding import LARGEST_FILE
from rules.text.names import match
from terminal.printing import one_line_errors, show

A_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def user_file(path: Path) -> UserFile:
    with path.open("rb") as file:
        return UserFile(path.name, file.read(LARGEST_FILE + 1))


@click.command()
@click.argument("file", type=A_FILE, required=False, metavar="FILE")
@click.option(
    "--picture",
    is_flag=False,
    flag_value="",
    metavar="[PNG]",
    help="Draw the map, to this file or to one named after FILE.",
)
def check(file: Path | None, picture: str | None) -> None:
    """Check a scenario, tables or campaign FILE, as an upload would be. Exits with 1 and lists any problems."""
    if file is None and picture:  # `--picture FILE`, where the option has taken the file's name
        file, picture = A_FILE(picture), ""
    if file is None:
        raise click.MissingParameter(param_hint="'FILE'", param_type="argument")
    if picture and Path(picture).suffix.lower() != ".png":  # or a slip would write over a scenario
        raise click.BadParameter(f"{picture} must end in .png.", param_hint="--picture")
    with one_line_errors():
        card = tried_card(loading.try_out(user_file(file)))
    show(card)
    if picture is None:
        return
    drawn = boards.as_picture(card.illustration) if card.illustration else None
    if drawn is None:
        click.echo("It has no map to draw.")
    else:
        target = Path(picture) if picture else file.with_suffix(".png")
        try:
            target.write_bytes(drawn.data)
        except OSError as error:
            raise click.ClickException(f"Cannot write {target}: {error.strerror}.") from None
        click.echo(f"The picture is in {target}.")


@click.command()
@click.argument("name", nargs=-1)
def template(name: tuple[str, ...]) -> None:
    """Print the built-in file called NAME, such as: sidney units. With no NAME, list them."""
    files = uploads.built_in()
    if not name:
        click.echo("\n".join(files))
        return
    with one_line_errors():
        path = match(" ".join(name), files, "built-in file")
    click.echo(path.read_bytes(), nl=False)
