"""What a player chooses for their own force: its name, its men's, or the stat to improve."""

from referee.campaigns.events import ForceNamed
from referee.campaigns.record import Campaign, Entrant
from referee.campaigns.rights import own_entry
from referee.draft import Draft
from referee.journal.entry import EntryKind
from rules.campaigns.forces import Force
from rules.model import Frozen
from rules.refusal import Refusal
from rules.scenario import checked
from rules.text.english import counted, quoted
from rules.text.likeness import identity
from rules.text.names import RosterName, match, match_word


class _Named(Frozen):
    name: RosterName


def _own_force(campaign: Campaign, entrant: Entrant, typed: str | None) -> Force:
    own = [campaign.forces[force] for force in entrant.forces]
    if not own:
        when = "until the next turn" if campaign.forces else "in this campaign"
        raise Refusal(f"You have no force of your own {when}, so there is nothing to name.")
    return match(typed, [(force.name, force) for force in own], "force of yours") if typed else own[0]


def name(new_name: str | None, names: str | None, which: str | None, draft: Draft) -> None:
    """Names one of the caller's forces, or its men in order. A blank passes over a man."""
    campaign = draft.campaign
    force = _own_force(campaign, own_entry(campaign, draft.call.by), which)
    if not new_name and not names:
        raise Refusal(f"Give {force.name} a name:, or its men figures:, such as figures:Ivan, Oleg")
    if new_name:
        force.name = checked(_Named, name=new_name).name
    typed = (names or "").replace(";", ",").rstrip(", ").split(",")
    if len(typed) > len(force.men):
        raise Refusal(f"That is {len(typed)} names, and {force.name} has {counted(len(force.men), 'man', 'men')}.")
    for man, each in zip(force.men, typed, strict=False):
        if each.strip():
            man.name = checked(_Named, name=each).name
    taken = [other.name for other in campaign.forces if other is not force]
    for each in (force.name, *(man.name for man in force.men)):
        if identity(each) in map(identity, taken):
            raise Refusal(f"The name {quoted(each)} is taken.")
        taken.append(each)
    men = tuple(man.name for man in force.men)
    draft.record(EntryKind.ROSTER, ForceNamed(by=draft.call.by, name=force.name, names=men))


def choose(typed: str, draft: Draft) -> None:
    """Notes what the caller's next win should improve."""
    campaign = draft.campaign
    if not campaign.carry_over.choices:
        raise Refusal("There is nothing to choose in this campaign. Leave improve: out.")
    own_entry(campaign, draft.call.by).kept["choice"] = match_word(typed, campaign.carry_over.choices, "stat")
