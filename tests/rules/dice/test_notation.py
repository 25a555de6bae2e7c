import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.computer.simulation import SeededDice
from rules.dice import notation
from rules.dice.requests import roll_request
from rules.dice.throws import Throw
from rules.refusal import Refusal
from rules.text.orders import parse


class Loaded:
    """Every die shows its lowest face, or its highest."""

    def __init__(self, high):
        self.high = high

    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        faces = (sides if self.high else 1,) * count
        return [Throw(number=1, source="open", purpose=purpose, sides=sides, faces=faces)]


@pytest.mark.parametrize(
    ("typed", "reading", "least", "most", "comment"),
    [
        ("4d", "4d6", 4, 24, ""),
        ("1 D6", "1d6", 1, 6, ""),
        ("d6", "1d6", 1, 6, ""),
        ("2D6", "2d6", 2, 12, ""),
        ("d%", "1d100", 1, 100, ""),
        ("d66", "1d66", 11, 66, ""),
        ("1D20+4 perception", "1d20+4", 5, 24, "perception"),
        ("D20+5+D6", "1d20+5+1d6", 7, 31, ""),
        ("  2d6  +  3  ", "2d6+3", 5, 15, ""),
        ("3d+2", "3d6+2", 5, 20, ""),
        ("9+2d6", "9+2d6", 11, 21, ""),
        ("2d6 − 1", "2d6-1", 1, 11, ""),
        ("2d6 × 10", "2d6*10", 20, 120, ""),
        ("2d6x10", "2d6*10", 20, 120, ""),
        ("２ｄ６", "2d6", 2, 12, ""),
        ("(1d8+4)*2", "(1d8+4)*2", 10, 24, ""),
        ("1d1 + 2 * 3", "1d1+2*3", 7, 7, ""),
        ("8d/3d", "8d6/3d6", 0, 16, ""),
        ("4d6kh3", "4d6kh3", 3, 18, ""),
        ("4d6 k3", "4d6kh3", 3, 18, ""),
        ("4d6 drop lowest", "4d6kh3", 3, 18, ""),
        ("4d6 drop lowest two", "4d6kh2", 2, 12, ""),
        ("4d6 keep highest Three for Strength", "4d6kh3", 3, 18, "for Strength"),
        ("2d6 ➕ 3", "2d6+3", 5, 15, ""),
        ("2d6 ✖\ufe0f 2", "2d6*2", 4, 24, ""),
        ("2d6 ✕ 2 ⋅ 3", "2d6*2*3", 12, 72, ""),
        ("d20 take the high ground", "1d20", 1, 20, "take the high ground"),
        ("d20 double or quits", "1d20", 1, 20, "double or quits"),
        ("2d6 for 3 men", "2d6", 2, 12, "for 3 men"),
        ("2d6 best of luck", "2d6", 2, 12, "best of luck"),
        ("4d6dl1", "4d6kh3", 3, 18, ""),
        ("2d20kl1-2", "2d20kl1-2", -1, 18, ""),
        ("6d6>=5", "6d6>=5", 0, 6, ""),
        ("6d6 ≥ 5", "6d6>=5", 0, 6, ""),
        ("6d6 4+", "6d6>=4", 0, 6, ""),
        ("6d 4+", "6d6>=4", 0, 6, ""),
        ("6d6 4+ to hit", "6d6>=4", 0, 6, "to hit"),
        ("3d6!", "3d6!", 3, 198, ""),
        ("2d6 + 1 # hit", "2d6+1", 3, 13, "hit"),
        ("4d6 for glory", "4d6", 4, 24, "for glory"),
        ("3d damage", "3d6", 3, 18, "damage"),
        ("1d20 keep your head down", "1d20", 1, 20, "keep your head down"),
        ("1d20 vs AC 15", "1d20", 1, 20, "vs AC 15"),
        ("d20 #@everyone", "1d20", 1, 20, "@everyone"),
        ("6#4d6", "6#4d6", 4, 24, ""),
        ("-1+d6", "-1+1d6", 0, 5, ""),
    ],
)
def test_dice_as_people_write_them(typed, reading, least, most, comment):
    [request] = notation.read(typed)
    assert (str(request), request.expression.bounds, request.comment) == (reading, (least, most), comment)
    if "/" not in reading:
        assert [roll_request(request, Loaded(high)).totals[0].value for high in (False, True)] == [least, most]


def test_repeats_and_several_rolls():
    rolled = [roll_request(request, SeededDice(1)) for request in notation.read("6#4d6; 3d8")]
    assert [(event.reading, len(event.totals)) for event in rolled] == [("6#4d6", 6), ("3d8", 1)]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("9999999d999999999", "1 to 1,000 dice"),
        ("d9999999", "1 to 1,000,000 sides"),
        ("d1!", "cannot be rolled again"),
        ("6d0", "sides"),
        ("1d6/0", "divide by zero"),
        ("1d6/(1d6-1)", "divide by zero"),
        ("1d6+", "1d6+▸"),
        ("1dd6", "▸"),
        ("2d6 3d6", "2d6 ▸3d6"),
        ("2d6 and 3d6", "looks like dice"),
        ("2d6 fire +3", "looks like dice"),
        ("2d6 plus 3", "looks like dice"),
        ("2d6 3", "looks like dice"),
        ("2d6²", "looks like dice"),
        ("1d6*1.5", "looks like dice"),
        ("4d6 keep 3 lowest", "looks like dice"),
        ("4d6 drop the 2 lowest", "looks like dice"),
        ("2d20 take highest", "looks like dice"),
        ("4d6 best 3", "looks like dice"),
        ("2d6 plus one", "looks like dice"),
        ("2d6 divided by 2", "looks like dice"),
        ("2d6 ½", "looks like dice"),
        ("2d6 ± 1", "looks like dice"),
        ("2d6 and 3", "looks like dice"),
        ("2d6 halved", "looks like dice"),
        ("2d6 three times", "looks like dice"),
        ("2d6 sixes explode", "looks like dice"),
        ("4d6 dropping the lowest", "looks like dice"),
        ("4d6 ignore lowest", "looks like dice"),
        ("2d20 take higher", "looks like dice"),
        ("4d6 top 3", "looks like dice"),
        ("4d6kh5", "keep 5 of 4"),
        ("51#d6", "50 is the most"),
        ("2#600d6", "1,200 dice"),
        ("(" * 30 + "d6" + ")" * 30, "20 deep"),
        ("d6+" * 200 + "1", "500 characters"),
        ("d1000000*d1000000*d1000000", "could pass"),
        ("7", "no dice"),
        (" ; ", "no dice"),
    ],
)
def test_what_is_refused(typed, reason):
    with pytest.raises(Refusal) as refusal:
        notation.read(typed)
    assert reason in str(refusal.value)


DICE_LIKE = st.text("0123456789dD%kKhl!<>=+-*/x×−()#; \n٣²ｄaertfwх[]", max_size=24)


@given(st.text(max_size=60) | DICE_LIKE | DICE_LIKE.map("2d6".__add__))
def test_any_text_is_dice_or_a_refusal(text):
    try:
        requests = notation.read(text)
    except Refusal as refusal:
        assert str(refusal).endswith(".")  # noqa: PT017
        return
    for request in requests:
        least, most = request.expression.bounds
        assert all(least <= total.value <= most for total in roll_request(request, SeededDice(0)).totals)
        [again] = notation.read(str(request))
        assert (again.expression, again.test) == (request.expression, request.test)


@given(st.text(max_size=60) | st.text("firemovdn 12ab:;\"'“”=\n,-#/", max_size=40).map("fire ".__add__))
def test_any_text_is_orders_or_a_refusal(text):
    try:
        orders = parse(text)
    except Refusal as refusal:
        assert str(refusal)  # noqa: PT017
        return
    assert all(value for order in orders for value in order.options.values())
