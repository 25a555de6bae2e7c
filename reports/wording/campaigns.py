"""A campaign's events in words."""

from collections.abc import Iterator
from itertools import groupby

from referee.campaigns import events
from referee.clocks.durations import spoken
from reports.card import Code, Faces, Line, Moment, Small, Span, Strong, paragraphs
from reports.wording.dispatch import dice, tell
from rules.campaigns import events as field
from rules.carry_over import CarriedOver
from rules.registry import TITLES
from rules.text.english import counted, listed, sentence
from rules.text.spans import Command

NEWS = {
    "killed": "killed",
    "captured": "taken prisoner",
    "invalided": "invalided out",
    "pulled_through": "pulled through, wounded",
    "wounded": "wounded",
    "still_wounded": "still wounded",
    "fit": "fit again",
    "veteran": "now a veteran",
    "recruit": "newly joined",
}


@tell.register
def _opened(event: events.CampaignOpened) -> Iterator[Line]:
    yield Strong(event.name or f"A campaign of {TITLES[event.game]}")
    if event.about:
        yield event.about
    game = f"{TITLES[event.game]}, in " if event.name else ""
    yield f"{game}{counted(event.turns, 'turn')}. Organiser: ", event.organiser


@tell.register
def _joined(event: events.CampaignJoined) -> Iterator[Line]:
    when = " from its next turn" if event.late else ""
    side = f" for {event.side}" if event.side else ""
    yield event.player, f" joins the campaign{side}{when}: {counted(event.players, 'player')}."


@tell.register
def _left(event: events.CampaignLeft) -> Iterator[Line]:
    if event.successor:
        yield event.successor, " takes the place of ", event.player, ", by order of ", event.by, "."
    elif event.why == "removed":
        yield event.player, " is removed from the campaign by ", event.by, "."
    elif event.why == "gone":
        yield event.player, " has left the server, and so the campaign."
    else:
        yield event.player, " leaves the campaign."


@tell.register
def _command_given(event: events.CommandGiven) -> Iterator[Line]:
    player = event.player if event.player.is_member else sentence(event.player.name)
    yield player, " takes command of ", Strong(listed(event.names)), "."


@tell.register
def _force_named(event: events.ForceNamed) -> Iterator[Line]:
    yield event.by, " musters ", Strong(event.name), f": {listed(event.names)}."


@tell.register
def _lots_drawn(event: events.LotsDrawn) -> Iterator[Line]:
    yield f"Lots for {', '.join(player.name for player in event.players)}: ", Faces((event.throw,))


@tell.register
def _chapter_told(event: events.ChapterTold) -> Iterator[Line]:
    yield from (f"📖 {paragraph}" for paragraph in event.text.splitlines())


@tell.register
def _story_posted(event: events.StoryPosted) -> Iterator[Line]:
    yield from paragraphs("📖 ", text=event.text)
    yield Small("Told by ", event.by)


@tell.register
def _area_story(event: field.AreaStory) -> Iterator[Line]:
    yield "📖 ", Strong(f"{event.area}."), f" {event.text}"


@tell.register
def _paired(event: events.Paired) -> Iterator[Line]:
    yield Strong(f"Campaign turn {event.turn} of {event.of}"), ", until ", Moment(event.until)
    for index, (first, second) in enumerate(event.pairs):
        number = f"Battle {event.first_number + index}: " if event.first_number else ""
        yield f"{number}{first.name} v {second.name}"
    if event.bye:
        yield f"{event.bye.name} has a bye."


@tell.register
def _turn_opened(event: events.TurnOpened) -> Iterator[Line]:
    if event.turn > 1:
        yield ""
    yield Strong(f"Turn {event.turn} of {event.of}")


@tell.register
def _orders_awaited(event: events.OrdersAwaited) -> Iterator[Line]:
    yield "▶ Press ", Strong("Orders"), ". They close ", Moment(event.until), ", and a force with none holds."


@tell.register
def _marched(event: field.Marched) -> Iterator[Line]:
    yield Strong(f"The orders for turn {event.turn}")
    by_side = sorted(event.marches, key=lambda march: march.side)
    for side, marches in groupby(by_side, lambda march: march.side):
        yield f"{'🟠🟦'[side]} {'; '.join(map(march_in_words, marches))}."


def march_in_words(march: field.March) -> str:
    if march.met_on_the_road:
        return f"{march.unit} set out for {march.area}, and met the enemy coming"
    verb = {"move": "marched to", "hold": "held", "rest": "rested at"}[march.order]
    return f"{march.unit} {verb} {march.area}"


@tell.register
def _battle_called(event: events.BattleCalled) -> Iterator[Line]:
    first, second = map(listed, event.names)
    caught = " A third of those who were resting miss it." if event.caught_resting else ""
    yield "⚔️ ", Strong(f"Battle {event.number}, at {event.area}"), f": {first} v {second}.{caught}"


@tell.register
def _battles_awaited(event: events.BattlesAwaited) -> Iterator[Line]:
    yield "▶ Each battle has a thread. Time runs out ", Moment(event.until), ", and any left unfinished is judged."


@tell.register
def _battle_moved(event: events.BattleMoved) -> Iterator[Line]:
    yield event.by, f" moves battle {event.number} to the tabletop. It starts afresh in its thread."
    yield Small("Play it out there, or just report who won with ", Command("campaign result"), ".")


@tell.register
def _result_claimed(event: events.ResultClaimed) -> Iterator[Line]:
    outcome = "was a draw" if event.winner is None else f"was won by {event.text}"
    yield event.by, " reports that ", Strong(f"battle {event.number} {outcome}"), "."
    yield f"It counts once {listed((player.name for player in event.needs), 'or')} agrees."


@tell.register
def _result_taken(event: events.ResultTaken) -> Iterator[Line]:
    yield event.by, f" settles the result of battle {event.number}."


@tell.register
def _claim_refused(event: events.ClaimRefused) -> Iterator[Line]:
    yield event.by, f" does not agree to that result of battle {event.number}. The organiser can rule on it."


@tell.register
def _scored(event: events.BattleScored) -> Iterator[Line]:
    outcome = f"{event.winner.name} wins" if event.winner else "drawn"
    way = event.result.way if event.result else event.way
    headline = f"{'Corrected. ' if event.corrects else ''}{event.players[0].name} v {event.players[1].name}: {outcome}"
    yield Strong(headline), f" ({way or 'unfinished'})"


@tell.register
def _decided(event: events.BattleDecided) -> Iterator[Line]:
    outcome = f"won by {event.side}" if event.side else "drawn"
    headline = f"{'Corrected. ' if event.corrects else ''}Battle {event.number}, at {event.area}: {outcome}"
    yield Strong(headline), f" ({event.verdict.way})"
    if event.corrects:
        yield "The turn is reckoned again, and any new orders must be given again."


@tell.register
def _roll_called(event: field.RollCalled) -> Iterator[Line]:
    spans: list[Span] = [Strong(event.unit), f"{', rested' if event.rested else ''}, {event.strength} of {event.of}."]
    for news, words in NEWS.items():
        if named := [mention for mention in event.mentions if mention.news == news]:
            spans.append(f" {sentence(words)}: ")
            for mention in named:
                spans += [mention.name, " ", dice(mention.roll)] if mention.roll else [mention.name]
                spans.append("." if mention is named[-1] else ", ")
    yield tuple(spans)
    if needs := {mention.roll.needs for mention in event.mentions if mention.roll}:
        yield Small(f"Recovery needed {listed((f'{each}+' for each in sorted(needs, key=str)), 'or')}: a house rule.")


@tell.register
def _carried_over(event: CarriedOver) -> Iterator[Line]:
    if event.roll:
        yield f"For {event.player}, {event.change}, needing {event.roll.needs}+ ", dice(event.roll)
    else:
        yield f"For {event.player}, {event.change}"


@tell.register
def _turn_closed(event: events.TurnClosed) -> Iterator[Line]:
    yield Strong(f"After turn {event.turn}: {', '.join(f'{side} {points}' for side, points in event.scores)}")
    for area, side in event.results:
        yield f"⚔️ {area}: {f'won by {side}' if side else 'drawn'}."


@tell.register
def _area_taken(event: field.AreaTaken) -> Iterator[Line]:
    yield f"🚩 {event.area} {'fell to' if event.from_the_enemy else 'was occupied by'} {event.side_name}."


@tell.register
def _fell_back(event: field.FellBack) -> Iterator[Line]:
    yield f"{event.unit} fell back to {event.area}."


@tell.register
def _ended(event: events.CampaignEnded) -> Iterator[Line]:
    if event.won:
        winner, _ = event.standings[0]
        yield Strong(f"🏆 {winner.name} wins the campaign")
    else:
        yield Strong("The campaign is ended, with no winner")
    for place, (player, points) in enumerate(event.standings, 1):
        yield Code(str(place)), f" {player.name}: {counted(points, 'point')}"
    if event.unfinished:
        yield f"{counted(event.unfinished, 'battle')} under way can be played out, but will not be scored."


@tell.register
def _map_won(event: events.MapWon) -> Iterator[Line]:
    yield ""
    if event.side is None:
        yield Strong("🏆 The campaign is drawn")
    else:
        how = "by holding its goal" if event.by_goal else "on points"
        yield Strong(f"🏆 The campaign is won by {event.side}"), f" ({listed(p.name for p in event.players)}), {how}."


@tell.register
def _paused(event: events.CampaignPaused) -> Iterator[Line]:
    yield "⏸ ", Strong("The campaign is paused"), " by ", event.by, ", with all its battles."
    yield "To go on: ", Command("campaign resume")


@tell.register
def _resumed(event: events.CampaignResumed) -> Iterator[Line]:
    yield Strong("The campaign goes on."), *_deadline(event.until)


@tell.register
def _extended(event: events.TurnExtended) -> Iterator[Line]:
    how_much = f"{spoken(event.seconds)} more" if event.seconds else "more time"
    yield event.by, f" allows {how_much}.", *_deadline(event.until)


@tell.register
def _holiday(event: events.HolidayTaken) -> Iterator[Line]:
    left = f". Holiday left: {spoken(event.seconds_left) or 'none'}."
    if event.until:
        until = f" for {spoken(event.seconds)}, until " if event.seconds else " until "
        yield event.player, " is ", Strong("away"), until, Moment(event.until), left, *_deadline(event.deadline)
    else:
        yield event.player, " is back", left, *_deadline(event.deadline)


def _deadline(at: int | None) -> tuple[Span, ...]:
    return (" The deadline is ", Moment(at), ".") if at else ()
