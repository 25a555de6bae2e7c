from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.orders import Order
from rules.refusal import Misread
from rules.text.names import fold, match, match_word, pick_figures, runs
from rules.text.orders import parse

UNITS = [("2", "Café Royal", ["2a", "2b", "2c", "2d"]), ("12", "Guards", ["12a", "12b"])]


@pytest.mark.parametrize(
    ("line", "verb", "options"),
    [
        ("move 2a-d K7", "move", {"who": "2a-d", "to": "K7"}),
        ('move 2 "Rising Sun"', "move", {"who": "2", "to": "Rising Sun"}),
        ("move 2 “Rising; Sun”", "move", {"who": "2", "to": "Rising; Sun"}),
        ("fire 3 1", "fire", {"who": "3", "target": "1"}),
        ('fire 3 1 range:10" cover:hard', "fire", {"who": "3", "target": "1", "range": '10"', "cover": "hard"}),
        ("/FIRE who: 3 range:10 in own-cover:hard", "fire", {"who": "3", "range": "10 in", "own_cover": "hard"}),
        ("fire 1 weapon:head shot", "fire", {"target": "1", "weapon": "head shot"}),
        ("do 3a FB tool", "do", {"who": "3a", "what": "FB tool"}),
        ("done", "done", {}),
    ],
)
def test_a_line_is_a_verb_then_who_then_the_main_option_then_named_ones(line, verb, options):
    [order] = parse(line)
    assert (order.verb, order.options) == (verb, options)


def test_lines_and_semicolons_split_orders_and_comments_are_skipped():
    assert [order.verb for order in parse("move 1; fire 1 2;\r\n\n# think\ndone")] == ["move", "fire", "done"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("charge 1", "no order called"),
        ("m 1", "could be melee, morale or move"),
        ('move 1 "Rising Sun', "never closed"),
        ("fire 1 2 range:", "Nothing follows"),
        ("fire 1 2 range:1 range:2", "given twice"),
        ("fire 1 2 speed:3", "no option of fire"),
        ("morale 1 2", "left over"),
    ],
)
def test_an_error_names_its_line(line, reason):
    with pytest.raises(Misread, match=f"Line 3, .*{reason}"):
        parse(f"done\n\n{line}")


@given(st.text("ab1 ;:=\"'#", min_size=1, max_size=12).filter(str.strip))
def test_an_order_written_as_a_line_reads_back_the_same(place):
    order = Order.of("move", who="2", to=place, cover=place)
    assert [read.options for read in parse(str(order))] == [order.options]


@given(st.text(max_size=30), st.sampled_from(["", "fire ", "do 1 ", "done "]))
def test_any_text_is_orders_or_a_refusal(text, opening):
    with suppress(Misread):
        assert parse(opening + text)


@pytest.mark.parametrize(
    ("typed", "figures"),
    [("2", "2a-d"), ("CAFE-royal", "2a-d"), ("gu", "12a-b"), ("2b-c", "2b-c"), ("2A, 2d,12b", "2a,2d,12b")],
)
def test_who_is_a_unit_a_figure_or_a_list(typed, figures):
    assert runs(pick_figures(typed, UNITS, "unit")) == figures


def test_a_whole_name_beats_a_prefix_and_an_id_is_never_a_prefix():
    assert match("hard", {"hard+obscured": 1, "hard": 2}, "cover") == 2
    with pytest.raises(Misread, match="no unit called"):
        match("1", {"12": 1}, "unit")


def test_a_lone_word_is_who_when_the_main_option_is_named():
    [order] = parse("move 2a-c to:Rising Sun")
    assert order.options == {"who": "2a-c", "to": "Rising Sun"}


@given(
    st.lists(st.sampled_from(["Léon’s", "O'Brien", "boys’", "café", "St.", "ガス", "10"]), min_size=1, max_size=3),
    st.sampled_from(['""', "“”", "„“", "«»", '"”', "‘’", "''"]),
    st.sampled_from(["move", "Move", "MOVE", "/move"]),
    st.sampled_from(["", ".", " cover:hard", ", cover:hard", "; Done."]),
)
def test_a_quoted_name_comes_through_whole_however_a_phone_quotes_it(words, marks, verb, ending):
    place = " ".join(words)
    order, *_ = parse(f"{verb} 1 {marks[0]}{place}{marks[1]}{ending}")
    cover = {"cover": "hard"} if "cover" in ending else {}
    assert (order.verb, order.options) == ("move", {"who": "1", "to": place, **cover})


@given(st.text("ab1 ;:=\"'‘’“”„«».", max_size=12))
def test_any_quotation_marks_are_orders_or_a_refusal(text):
    with suppress(Misread):
        assert parse(f"move 1 {text}")[0].verb == "move"


NAME = st.text("abガカ1 .'’-", min_size=1, max_size=5).filter(fold)


@given(st.lists(NAME, min_size=1, max_size=4, unique_by=fold), st.data())
@settings(max_examples=300)
def test_a_whole_name_or_a_unique_beginning_is_never_overruled_by_a_looser_fit(names, data):
    name = data.draw(st.sampled_from(names))
    typed = name[: data.draw(st.integers(1, len(name)))]
    whole = [each for each in names if fold(each) == fold(typed)]
    begun = whole or [each for each in names if fold(each).startswith(fold(typed)) and not each.isdigit()]
    assume(fold(typed) and len(begun) == 1)
    assert match_word(typed, names, "unit") == begun[0]


@pytest.mark.parametrize(
    ("typed", "name"), [("1.2", "12"), ("7", "Section 7"), ("the", "left the table"), ("cover", "no cover"), (".", "a")]
)
def test_a_loose_fit_stops_short_of_guessing(typed, name):
    with pytest.raises(Misread, match="There is no"):
        match_word(typed, [name], "thing")
