"""Drawing and encoding a board, beside merely saving the finished picture as an RGB PNG."""

import io

from benchmarks.timing import Row, best_of
from referee.game import steps
from referee.game.steps import Step
from referee.journal.trail import Head
from reports.frag.picture import picture
from reports.pictures.drawing import png
from reports.pictures.squares import Window
from rules.frag.board.ruleset import FragBoard
from rules.frag.board.state import View
from rules.orders import Order

_WORTH_DOING = ("Attack…", "Go to…")


def mid_game(orders: int = 40) -> View:
    """Four fighters on the default map, each taking the first shot or move that he is offered."""
    rules, head = FragBoard(), Head.opened(lambda: "00" * 32)
    scenario = next(iter(rules.scenarios.values()))
    for recruit in rules.recruits(scenario)[:4]:
        scenario = rules.enlist(scenario, recruit.order).scenario
    state, _ = rules.setup(scenario, head.dice("setup"))
    for nonce in range(orders):
        seat = state.mover_id
        offered = (offer.order for offer in rules.offers(rules.view(state, seat), seat) if offer.menu in _WORTH_DOING)
        step = Step(seat=seat, order=next(offered, Order.of("done")))
        state, _, _ = steps.take(rules, state, step, head.dice(str(nonce)))
    return rules.view(state, None)


def rows() -> list[Row]:
    view = mid_game()
    window = Window.of(view.level, None)
    finished = picture(view, window).convert("RGB")

    def ours() -> bytes:
        return png(picture(view, window))

    def plain() -> bytes:
        output = io.BytesIO()
        finished.save(output, "PNG")
        return output.getvalue()

    drawing, saving = best_of(30, ours, plain)
    return [
        Row("Drawing and encoding a board, time against saving it as RGB", drawing / saving, at_most=0.5),
        Row("Its bytes, against the RGB file's", len(ours()) / len(plain()), at_most=0.6),
    ]
