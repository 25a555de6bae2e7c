"""The docs' worked example against the built-in Sidney Street."""

from itertools import product
from pathlib import Path

from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from rules.odds import read_query
from rules.refusal import Refusal
from rules.sidney.firing import Cover, Weapon

EXAMPLE = Path(__file__).parents[3] / "docs/examples/sidney.toml"


def answers(queries):
    ask = loading.asker(UserFile(EXAMPLE.name, EXAMPLE.read_bytes()))

    def answer(read, query):
        try:
            return read(query).odds()
        except Refusal:
            return "refused"

    return [(query, answer(ask, query), answer(read_query, f"sidney {query}")) for query in queries]


def test_it_agrees_in_every_band_and_with_every_modifier():
    edges = [inches + more for inches in (4, 6, 8, 12, 18, 24) for more in (0, 0.5)]
    cases = [
        *product(Weapon, edges, ["none"], ["none"], ["no"]),
        *product(Weapon, (3, 11), Cover, ("none", "light", "hard", "yes"), ("yes", "no")),
    ]
    found = answers(f"fire weapon:{w} range:{r} cover:{c} own_cover:{o} suppressed:{s}" for w, r, c, o, s in cases)
    assert [case for case in found if case[1] != case[2]] == []
    chances = {str(ours if ours == "refused" else ours["hit"]) for _, ours, _ in found}
    assert chances == {"refused", "1/6", "1/3", "1/2", "2/3"}


def test_it_agrees_on_morale_at_every_strength():
    cases = product(range(1, 10), (8, 9), [*Cover, "yes", "no"], ("yes", "no"), ("", "modifier:-2 why:fog"))
    found = answers(f"morale left:{left} of:{of} cover:{c} retiring:{r} {m}" for left, of, c, r, m in cases)
    assert [case for case in found if case[1] != case[2]] == []
    assert len({str(ours) for _, ours, _ in found}) == 7
