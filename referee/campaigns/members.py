"""Who plays in a campaign, and which forces they command."""

from referee.campaigns import results
from referee.campaigns.events import CampaignJoined, CampaignLeft, CommandGiven, Departure, Verdict
from referee.campaigns.record import COMPUTER, Campaign, Entrant, Meeting
from referee.campaigns.rights import organised, organises, own_entry
from referee.draft import Draft
from referee.game.people import Person
from referee.journal.entry import EntryKind
from rules.campaigns import leagues
from rules.campaigns.plan import SIDES
from rules.refusal import Refusal
from rules.text.names import match
from rules.text.spans import Command

MOST_ENTRANTS = 32


def join(typed: str | None, draft: Draft) -> None:
    """Enters the caller: on a map for the side named, or else the one with fewer players."""
    _admit(draft.call.by, typed, draft)


def _admit(person: Person, typed: str | None, draft: Draft) -> None:
    campaign = draft.campaign
    entrant = campaign.entry_of(person)
    if entrant and not entrant.has_left:
        raise Refusal("You are in this campaign already.")
    if entrant and entrant.was_removed:
        way_back = Command("campaign replace"), ", naming you as both player: and successor:"
        raise Refusal("You were removed from this campaign. Its organiser can let you back with ", *way_back)
    if len(campaign.playing) >= MOST_ENTRANTS:
        raise Refusal(f"A campaign takes at most {MOST_ENTRANTS} players.")
    side = _side_to_join(campaign, typed, entrant)
    _enter(campaign, person, side)
    name = "" if side is None else campaign.plan.sides[side].name
    joined = CampaignJoined(player=person, players=len(campaign.playing), late=campaign.turn > 0, side=name)
    draft.record(EntryKind.SEAT, joined)
    if not campaign.turn:
        deal_to_the_empty_handed(draft)
    elif side is not None:
        campaign.changes += 1  # an organiser who has taken a side can no longer referee


def _side_called(campaign: Campaign, typed: str) -> int:
    if not campaign.plan.has_map:
        raise Refusal("A league has no sides: everyone plays for themselves. Leave side: out.")
    names = [(name, n) for n, side in enumerate(campaign.plan.sides) for name in _ways_to_call(side.name)]
    return match(typed, names, "side")


def _ways_to_call(name: str) -> tuple[str, str]:
    return name, name.removeprefix("The ")


def _side_to_join(campaign: Campaign, typed: str | None, earlier: Entrant | None) -> int | None:
    if not campaign.plan.has_map and not typed:
        return None

    def need(side: int) -> tuple[bool, bool, int]:
        players = len(campaign.team(side))
        return players >= len(campaign.forces_of(side)), side in campaign.computer_sides, players

    usual = min(SIDES, key=need) if earlier is None or earlier.side is None else earlier.side
    side = _side_called(campaign, typed) if typed else usual
    _check_may_play_for(campaign, earlier, side)
    if len(campaign.team(side)) >= len(campaign.forces_of(side)):
        raise Refusal(f"Every force of {campaign.plan.sides[side].name} has a player of its own.")
    return side


def _check_may_play_for(campaign: Campaign, entrant: Entrant | None, side: int | None) -> None:
    if entrant and entrant.side is not None and entrant.side != side:
        theirs = campaign.plan.sides[entrant.side].name
        raise Refusal(f"{entrant.person.name} has played for {theirs}, and so cannot play for the other side.")


def _enter(campaign: Campaign, person: Person, side: int | None) -> Entrant:
    entrant = campaign.entry_of(person)
    if entrant is None:
        entrant = Entrant(person=person, side=side)
        campaign.entrants.append(entrant)
    entrant.has_left = entrant.was_removed = False
    campaign.successors.pop(person.id, None)
    return entrant


def deal_to_the_empty_handed(draft: Draft) -> None:
    """Gives each newcomer a force: in a league a new one, and on a map the computer's or a fair share."""
    campaign = draft.campaign
    for entrant in campaign.playing:
        if entrant.forces:
            continue
        if entrant.side is not None:
            _share_with(campaign, entrant, entrant.side)
        elif leagues.own_force(campaign.plan, entrant.person.name, campaign.forces):
            entrant.forces = [len(campaign.forces) - 1]
        _tell_command(draft, entrant.person, entrant.forces)


def _share_with(campaign: Campaign, entrant: Entrant, side: int) -> None:
    spare = _computers_forces(campaign, side)
    entrant.forces = spare[:1] if side in campaign.computer_sides else spare
    holdings = [mate.forces for mate in campaign.team(side)]
    while len(most := max(holdings, key=len)) > len(entrant.forces) + 1:
        entrant.forces.insert(0, most.pop())


def _computers_forces(campaign: Campaign, side: int) -> list[int]:
    return [force for force in campaign.forces_of(side) if campaign.commander(force) == COMPUTER]


def _tell_command(draft: Draft, player: Person, forces: list[int]) -> None:
    if forces:
        names = tuple(draft.campaign.forces[force].name for force in forces)
        draft.record(draft.kind or EntryKind.SEAT, CommandGiven(player=player, names=names))


def add_computer(typed: str | None, draft: Draft) -> None:
    """Gives the computer a side's spare forces. Its players keep one each."""
    campaign, person = draft.campaign, draft.call.by
    if not campaign.plan.has_map:
        raise Refusal("A league is between people. For the computer, use ", Command("campaign new", "kind:map"), ".")
    if not campaign.has_a_board:
        raise Refusal("The computer cannot see a table, and this game has no board. Each side needs a player.")
    is_organiser = organises(campaign, draft.call)
    if is_organiser and not campaign.playing and not typed:  # so that one tap readies a campaign against it
        join(None, draft)
    side = _side_called(campaign, typed) if typed else min(SIDES[::-1], key=lambda side: len(campaign.team(side)))
    own = campaign.entry_of(person) if is_organiser else own_entry(campaign, person)
    team = campaign.team(side)
    if team and (own not in team if own else not is_organiser):
        raise Refusal(f"Only a player of {campaign.plan.sides[side].name} can hand its spare forces to the computer.")
    if side in campaign.computer_sides and all(len(mate.forces) <= 1 for mate in team):
        raise Refusal(f"The computer has all the spare forces of {campaign.plan.sides[side].name} already.")
    for mate in team:
        del mate.forces[1:]
    if not _computers_forces(campaign, side):
        raise Refusal(f"Every force of {campaign.plan.sides[side].name} has a player of its own.")
    campaign.computer_sides = sorted({*campaign.computer_sides, side})
    _tell_command(draft, COMPUTER, _computers_forces(campaign, side))


def leave(draft: Draft) -> None:
    withdraw(own_entry(draft.campaign, draft.call.by), "left", draft)


def _playing(campaign: Campaign, person: Person) -> Entrant:
    entrant = campaign.entry_of(person)
    if entrant is None or entrant.has_left:
        raise Refusal(f"{person.name} is not in this campaign. ", Command("campaign status"), " shows who is.")
    return entrant


def _check_is_no_opponent(campaign: Campaign, entrant: Entrant, by: Person) -> None:
    """Refuses an organiser who would win a battle, or have a friend read the enemy's orders, by sending one away."""
    own = campaign.entry_of(by)
    if own and own.side != entrant.side and campaign.intents.keys() & campaign.forces_of(entrant.side):
        raise Refusal(f"{entrant.person.name}'s side has given its secret orders, so that must wait for the march.")
    for battle in campaign.unscored:
        if {campaign.side_in(battle, by), battle.side_of(entrant.person)} == set(SIDES):
            raise Refusal(
                f"{entrant.person.name} is against you in battle {battle.number}, so that must wait until it is over."
            )


def remove(player: Person, draft: Draft) -> None:
    campaign = organised(draft)
    entrant = _playing(campaign, player)
    _check_is_no_opponent(campaign, entrant, draft.call.by)
    entrant.was_removed = True
    withdraw(entrant, "removed", draft)


def gone(user_id: str, draft: Draft) -> None:
    """Takes out someone who has left the server."""
    withdraw(_playing(draft.campaign, Person(id=user_id, name="That player")), "gone", draft)


def withdraw(entrant: Entrant, why: Departure, draft: Draft) -> None:
    """Takes a player out. On a map a team-mate or the computer takes over, and in a league their battle is forfeit."""
    campaign = draft.campaign
    entrant.has_left = True
    draft.record(EntryKind.SEAT, CampaignLeft(player=entrant.person, why=why, by=draft.call.by))
    if entrant.side is None:
        _pass_battles(campaign, entrant.person, None)
    else:
        heir = min(campaign.team(entrant.side), key=lambda mate: len(mate.forces), default=None)
        if heir is None and campaign.turn:
            campaign.computer_sides = sorted({*campaign.computer_sides, entrant.side})
        _hand_over(entrant, heir, draft)
    _strike_off_if_unstarted(campaign, entrant)


def _strike_off_if_unstarted(campaign: Campaign, leaver: Entrant) -> None:
    """Forgets someone who leaves before the start. They know no secret, and have no stake."""
    if not campaign.turn:
        campaign.entrants.remove(leaver)


def _hand_over(entrant: Entrant, heir: Entrant | None, draft: Draft) -> None:
    campaign, forces = draft.campaign, entrant.forces
    entrant.forces = []
    if heir:
        heir.forces = sorted([*heir.forces, *forces])
    if heir or campaign.turn:
        _tell_command(draft, heir.person if heir else COMPUTER, forces)
        _pass_battles(campaign, entrant.person, heir.person if heir else COMPUTER)


def _pass_battles(campaign: Campaign, leaver: Person, successor: Person | None) -> None:
    """Gives a leaver's place in the battles under way to a successor. A side that is left with no player forfeits."""
    campaign.untold.pop(leaver.id, None)
    campaign.changes += 1
    if successor:
        chain = [leaver.id, *(earlier for earlier, heir in campaign.successors.items() if heir.id == leaver.id)]
        campaign.successors |= dict.fromkeys(chain, successor)
    for battle in campaign.unscored:
        side = battle.side_of(leaver)
        if side is None:
            continue
        if successor:
            players = (successor if player.id == leaver.id else player for player in battle.players[side])
            battle.players[side][:] = {player.id: player for player in players}.values()
        if successor is None or (battle.mode == "tabletop" and not battle.members(side)):
            results.rule(campaign, battle, battle.verdict or Verdict(winner=1 - side, way="by forfeit", code="forfeit"))


def replace(player: Person, successor: Person, draft: Draft) -> None:
    """Puts someone in a player's place, with their forces, points and battles, or a removed player back in his own."""
    campaign = organised(draft)
    other = campaign.entry_of(successor)
    if other and other.was_removed and player.id == successor.id:
        other.was_removed = False
        _admit(successor, None, draft)
        return
    entrant = _playing(campaign, player)
    _check_is_no_opponent(campaign, entrant, draft.call.by)
    if other is entrant or (other and entrant.side is None):
        raise Refusal(f"{successor.name} has a place in this campaign already.")
    _check_may_play_for(campaign, other, entrant.side)
    left = CampaignLeft(player=entrant.person, why="replaced", by=draft.call.by, successor=successor)
    draft.record(EntryKind.SEAT, left)
    draft.pings.append(successor.id)
    if entrant.side is not None:
        entrant.has_left = True
        _hand_over(entrant, _enter(campaign, successor, entrant.side), draft)
        _strike_off_if_unstarted(campaign, entrant)
        return
    _pass_battles(campaign, entrant.person, successor)
    for battle in campaign.battles:
        if (side := battle.side_of(player)) is not None:
            battle.players[side][:] = [successor]
    for each in campaign.entrants:
        each.met = [Meeting(successor.id, met.had_first_seat) if met.opponent == player.id else met for met in each.met]
    entrant.person, entrant.away_until = successor, 0
