"""How each game is shown. This is the only shared module in `reports/` that names one."""

from reports.frag.presentation import FRAG
from reports.playsheet.presentation import PLAYSHEET
from reports.presentation import Presentation
from reports.sidney.presentation import SIDNEY
from reports.sniper.presentation import SNIPER
from reports.wording import campaigns, own_map, photos, referee, rolls  # noqa: F401  (each registers its events with `tell`)

__all__ = ["PRESENTATIONS", "Presentation"]

PRESENTATIONS: dict[str, Presentation] = {"frag": FRAG, "sidney": SIDNEY, "sniper": SNIPER, "playsheet": PLAYSHEET}
