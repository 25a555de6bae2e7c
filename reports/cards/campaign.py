"""The public card of a campaign's entry, with its map, its buttons and its ping."""

from collections.abc import Iterator

from referee.campaigns import events, marches
from referee.campaigns.record import Campaign
from referee.events import TrailOpened
from referee.journal.entry import Entry, EntryKind
from reports import button_ids as ids
from reports.card import Button, Card, Line, Small, Strong, Style
from reports.cards import campaign_plan
from reports.cards.campaign_plan import map_of
from reports.cards.entry import footer_of
from reports.cards.pings import headline_of
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import told
from rules.campaigns.plan import SIDES
from rules.events import Event
from rules.text.english import listed, shortened
from rules.text.spans import Command
from storage.posts import Owed


def campaign_card(entry: Entry, campaign: Campaign, owed: Owed) -> Card:
    happened = entry.events()
    opening = [event for event in happened if isinstance(event, TrailOpened)]
    card = Card(told(e for e in happened if e not in opening), PRESENTATIONS[campaign.game].colour, footer_of(entry))
    card.pings, card.ping_words = owed.pings, headline_of(entry)
    for event in happened:
        _add_for(event, card, campaign)
    if entry.kind in (EntryKind.NEW, EntryKind.SEAT) and not campaign.turn and not campaign.over:
        card.lines += _next_step(campaign)
        card.buttons += lobby_buttons(campaign)
    card.lines += told(opening)
    return card


def _add_for(event: Event, card: Card, campaign: Campaign) -> None:
    plan = campaign.plan
    match event:
        case events.CampaignOpened():
            card.lines += [*campaign_plan.how_to_win(plan), *campaign_plan.terms(campaign)]
            if plan.has_map:
                card.illustration = map_of(plan, campaign_plan.at_the_start(plan), "At the start")
        case events.TurnOpened(turn=1) | events.BattlesAwaited():
            card.illustration = map_of(plan, marches.situation(campaign), f"Turn {campaign.turn} of {plan.turns}")
        case events.TurnClosed():
            card.illustration = map_of(plan, event.situation, f"After turn {event.turn}")
        case events.OrdersAwaited():
            card.buttons += [look(campaign, "orders"), look(campaign, "roster")]
            card.ping_words = shortened(f"your orders are wanted for turn {campaign.turn} of {campaign.title}.", 200)
        case events.ResultClaimed():
            winner = "draw" if event.winner is None else str(event.winner)
            answer = ids.AnswerClaim(trail_id=campaign.id, battle=event.number, winner=winner, answer="yes")
            card.buttons += [Button("Agree", answer, "success"), Button("Refuse", answer.but(answer="no"), "danger")]
        case events.CampaignEnded() | events.MapWon():
            card.buttons.append(look(campaign, "chronicle"))
            card.ping_words = shortened(f"{campaign.title} is over.", 200)


def look(campaign: Campaign, what: str) -> Button:
    """Gives the button that shows the caller's orders, the roster or the chronicle."""
    style: Style = "success" if what == "orders" else "secondary"
    return Button(what.title(), ids.CampaignLook(trail_id=campaign.id, what=what), style)


def _next_step(campaign: Campaign) -> Iterator[Line]:
    for number, side in enumerate(campaign.plan.sides):
        players = [entrant.person.name for entrant in campaign.team(number)]
        players += ["the computer"] if number in campaign.computer_sides else []
        yield Strong(side.name), f": {listed(players) or 'free'}"
    if _is_ready(campaign):
        yield "▶ When everyone has joined, the organiser presses ", Strong("Start"), "."
    elif campaign.plan.has_map and not campaign.has_a_board:
        yield "▶ Pick a side."
    elif campaign.plan.has_map:
        yield "▶ Pick a side. To play alone, press ", Strong("Add the computer"), "."
    else:
        yield "▶ Press ", Strong("Join"), ". When everyone has, the organiser presses Start."
    if campaign.forces and campaign.playing:
        yield Small(Command("campaign name"), " names your force and its men.")


def _is_ready(campaign: Campaign) -> bool:
    if not campaign.plan.has_map:
        return len(campaign.playing) >= 2
    return all(campaign.team(side) or side in campaign.computer_sides for side in SIDES)


def lobby_buttons(campaign: Campaign) -> Iterator[Button]:
    lobby = ids.CampaignLobby(trail_id=campaign.id, act="join")
    if not campaign.plan.has_map:
        yield Button("Join", lobby, "primary")
    for number, side in enumerate(campaign.plan.sides):
        yield Button(f"Join {side.name}", lobby.but(act=f"join{number}"), "primary")
    if campaign.plan.has_map and campaign.has_a_board and not _is_ready(campaign):
        yield Button("Add the computer", lobby.but(act="computer"))
    yield Button("Start", lobby.but(act="start"), "success" if _is_ready(campaign) else "secondary")
