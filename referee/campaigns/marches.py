"""A turn on the map: secret orders, the march, the battles that it leads to, and the reckoning."""

import random

from referee.campaigns import results, timing
from referee.campaigns.events import (
    BattleCalled,
    BattlesAwaited,
    ChapterTold,
    MapWon,
    OrdersAwaited,
    Situation,
    Strength,
    TurnClosed,
    TurnOpened,
    Verdict,
)
from referee.campaigns.record import COMPUTER, Battle, Campaign, Contingent
from referee.campaigns.rights import own_entry
from referee.draft import Draft
from referee.game.people import Person
from referee.journal import proof
from referee.journal.entry import EntryKind
from rules.campaigns import computer, fielding
from rules.campaigns import theatre as ground
from rules.campaigns.events import Marched
from rules.campaigns.plan import SIDES
from rules.campaigns.theatre import HOLD, Clash, Intent
from rules.campaigns.upkeep import roll_call
from rules.refusal import Refusal
from rules.text.spans import Command, InDiscord


def check_both_sides(campaign: Campaign) -> None:
    """Refuses a start while a side has nobody."""
    if not campaign.playing:
        raise Refusal("Nobody has joined yet. Each player presses Join, or uses ", Command("campaign join"), ".")
    for side in SIDES:
        if not campaign.team(side) and side not in campaign.computer_sides:
            name = campaign.plan.sides[side].name
            raise Refusal(f"Nobody plays {name} yet.", InDiscord(" Press Join, or Add the computer."))


async def open_turn(draft: Draft) -> None:
    campaign = draft.campaign
    campaign.turn += 1
    campaign.ordering, campaign.intents, campaign.untold = True, {}, {}
    draft.record(EntryKind.CAMPAIGN, TurnOpened(turn=campaign.turn, of=campaign.plan.turns))
    if story := campaign.plan.story_for(campaign.turn):
        draft.events.append(ChapterTold(text=story))
    draft.events.append(OrdersAwaited(until=timing.start_the_clock(campaign, draft.now)))
    await timing.ask_for_orders(draft, [entrant.person.id for entrant in campaign.awaited])


def forces_to_order(campaign: Campaign, person: Person) -> list[int]:
    """Gives the forces that a person can order now, or refuses and says why there are none."""
    if not campaign.plan.has_map:
        raise Refusal("A league has no orders: each turn you are paired for a battle, in a thread.")
    entrant = own_entry(campaign, person)
    if campaign.over:
        raise Refusal("The campaign is over. ", Command("campaign chronicle"), " tells its story.")
    if not campaign.turn:
        raise Refusal("The campaign has not started. Its organiser presses Start.")
    if not entrant.forces:
        raise Refusal("You take command of a force when the next turn begins.")
    if not campaign.ordering:
        raise Refusal("This turn's orders have been carried out. ", Command("campaign status"), " shows the battles.")
    return entrant.forces


def give_order(turn: int, force: int, intent: Intent, draft: Draft) -> None:
    """Sets a force's order. It makes no entry, so nobody else learns of it until the march."""
    campaign = draft.campaign
    if force not in forces_to_order(campaign, draft.call.by):
        raise Refusal("That force is no longer yours.")
    if turn != campaign.turn:
        raise Refusal(f"That was for turn {turn}, so it did nothing. It is now turn {campaign.turn}.")
    ways = campaign.plan.ways_on(campaign.theatre.places[force], ground.side_of(campaign.plan, force))
    if intent.to is not None and intent.to not in ways:
        raise Refusal(f"{campaign.forces[force].name} cannot get there from where it now is.")
    campaign.intents[force] = intent


def march(draft: Draft) -> None:
    """Reveals every order and carries them out together."""
    campaign = draft.campaign
    plan, theatre = campaign.plan, campaign.theatre
    intents = campaign.intents | _computers_orders(draft)
    campaign.ordering, campaign.intents, campaign.untold, campaign.unsettled = False, {}, {}, None
    marches = ground.march(plan, theatre, campaign.forces, intents)
    draft.record(
        EntryKind.CAMPAIGN, Marched(turn=campaign.turn, marches=tuple(marches)), *ground.stories(plan, theatre)
    )
    resting = {force for force, intent in intents.items() if intent.rests}
    battles = [_add_battle(campaign, clash, resting) for clash in ground.clashes(plan, theatre)]
    for number in sorted(resting.difference(each.force for battle in battles for each in battle.contingents)):
        force, home = campaign.forces[number], plan.sides[ground.side_of(plan, number)].home
        if mentions := campaign.upkeep.rest(force, at_home=theatre.places[number] == home):
            draft.events.append(roll_call(force, mentions, rested=True))
    if battles:
        draft.events += [_called(campaign, battle) for battle in battles]
        draft.events.append(BattlesAwaited(until=timing.start_the_clock(campaign, draft.now)))


def _computers_orders(draft: Draft) -> dict[int, Intent]:
    campaign = draft.campaign
    intents: dict[int, Intent] = {}
    # From the sealed key, so that no player can foresee its choices.
    chooser = random.Random(proof.digest(f"{draft.head.sealed_key} orders {campaign.turn}"))  # noqa: S311
    for side in SIDES:
        forces = campaign.forces_of(side)
        own = [force for force in forces if campaign.commander(force) == COMPUTER]
        allies = {force: campaign.intents.get(force, HOLD) for force in forces if force not in own}
        if own:
            plan, theatre = campaign.plan, campaign.theatre
            intents |= computer.choose(plan, theatre, campaign.forces, own, allies, campaign.turn, chooser.random)
    return intents


def _add_battle(campaign: Campaign, clash: Clash, resting: set[int]) -> Battle:
    area = campaign.plan.areas[clash.area]
    battle = Battle(
        number=len(campaign.battles) + 1, turn=campaign.turn, players=([], []), scenario=area.scenario, clash=clash
    )
    for force in clash.forces:
        side, commander = ground.side_of(campaign.plan, force), campaign.commander(force)
        men = fielding.present(campaign.forces[force], caught_resting=force in resting)
        battle.contingents.append(Contingent(force=force, side=side, names=[man.name for man in men]))
        if commander not in battle.players[side]:
            battle.players[side].append(commander)
    if all(map(battle.members, SIDES)):  # the computer cannot see a table
        battle.mode = area.mode or campaign.plan.mode
    elif not campaign.has_a_board:
        winner = next((side for side in SIDES if battle.members(side)), None)
        battle.mode = "tabletop"
        results.rule(campaign, battle, Verdict(winner=winner, way="by forfeit", code="forfeit"))
    campaign.battles.append(battle)
    return battle


def _called(campaign: Campaign, battle: Battle) -> BattleCalled:
    forces = [(each, campaign.forces[each.force]) for each in battle.contingents]
    first, second = (tuple(force.name for each, force in forces if each.side == side) for side in SIDES)
    return BattleCalled(
        number=battle.number,
        area=campaign.battle_title(battle),
        names=(first, second),
        caught_resting=any(len(each.names) < len(force.men) for each, force in forces),
    )


def close_turn(draft: Draft) -> None:
    """Settles the map by the turn's results, and scores it."""
    campaign = draft.campaign
    plan, theatre = campaign.plan, campaign.theatre
    campaign.unsettled = theatre.model_copy(deep=True)
    on_the_march = situation(campaign)
    battles = campaign.battles_of(campaign.turn)
    results = [(battle.clash, battle.verdict.winner) for battle in battles if battle.clash and battle.verdict]
    events = ground.settle(plan, theatre, campaign.forces, results)
    closed = TurnClosed(
        turn=campaign.turn,
        scores=tuple((side.name, points) for side, points in zip(plan.sides, theatre.points, strict=True)),
        results=tuple(
            (plan.areas[c.area].name, None if side is None else plan.sides[side].name) for c, side in results
        ),
        situation=on_the_march.but(theatre=theatre.model_copy(deep=True)),
    )
    draft.record(EntryKind.CAMPAIGN, closed, *events)


def situation(campaign: Campaign) -> Situation:
    """Gives the map as everyone knows it now: while battles are fought, with the marches that led to them."""
    theatre = campaign.theatre
    now = Situation(
        theatre=theatre.model_copy(deep=True),
        forces=tuple(Strength(name=force.name, men=len(force.men)) for force in campaign.forces),
    )
    if campaign.ordering or campaign.over:
        return now
    moved = filter(theatre.has_moved, range(len(campaign.forces)))
    return now.but(
        battles=tuple(battle.clash.area for battle in campaign.battles_of(campaign.turn) if battle.clash),
        arrows=tuple((force, theatre.origins[force], theatre.places[force]) for force in moved),
    )


def outcome(campaign: Campaign) -> MapWon | None:
    """Says who has won, once a turn has been closed, if anyone has."""
    victory = ground.victory(campaign.plan, campaign.theatre, campaign.turn)
    if victory is None:
        return None
    if victory.side is None:
        return MapWon(side=None, by_goal=False, players=())
    players = tuple(dict.fromkeys(map(campaign.commander, campaign.forces_of(victory.side))))
    return MapWon(side=campaign.plan.sides[victory.side].name, by_goal=victory.by_goal, players=players)
