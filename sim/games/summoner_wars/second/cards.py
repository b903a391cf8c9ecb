"""The cards of the second edition."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from sim.base.variants import Variant
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.engine.state import phases_called

SYMBOLS = (
    "mercenary", "air", "cunning", "dark", "divine", "earth", "fire", "instinct", "light", "logic",
    "resolve", "spirit", "water",
)  # fmt: skip
PHASES = ("summon", "move", "build", "attack", "magic")
_GATE_LIVES = {"Starting Gate": "starting_gate_life", "Gate": "gate_life"}


class SecondCard(CardFacts):
    attack: int = Field(0, alias="strength")
    symbols: Annotated[tuple[str, ...], BeforeValidator(lambda given: tuple(given))] = ()
    phase: Literal["", "any", "summon", "move", "build", "attack", "magic"] = ""
    active: bool = False
    epic: bool = False
    structure: bool = False
    limited: bool = False
    adjusted: "SecondCard | None" = None  # N72

    @property
    def is_second(self) -> bool:
        return True

    @property
    def phases(self) -> int:
        """N39: the engine's moments at which it may be played."""
        return phases_called((*PHASES, "draw") if self.phase == "any" else [self.phase], True)

    def under(self, variant: Variant) -> "SecondCard":
        """Before the knobs of single cards."""
        if not self.faction and self.name in _GATE_LIVES:
            cost = variant["gate_cost"] if self.name == GATE.name else 0
            return self.model_copy(update={"life": variant[_GATE_LIVES[self.name]], "cost": cost})
        return self.adjusted if self.adjusted and variant["card_version"] == "adjusted" else self

    def completed(self) -> Self:
        """With the facts that follow from the others."""
        names = ", ".join(dict.fromkeys(filter(None, (m.ability for m in self.mechanisms))))
        is_wall = self.rank == "wall" or (self.structure and not self.is_unit)
        update = {"wall": is_wall, "structure": self.structure or is_wall}
        return self.model_copy(update=update | {"ability": names or self.ability})


def card_from(keys: dict[str, Any]) -> SecondCard:
    """An `adjusted` table takes the place of the keys that it has."""
    printed = {key: value for key, value in keys.items() if key != "adjusted"}
    card = SecondCard.model_validate(printed).completed()
    if "adjusted" not in keys:
        return card
    return card.model_copy(update={"adjusted": card_from(printed | keys["adjusted"])})


def _gate(name: str, life: int) -> SecondCard:
    keys = {"class": "wall", "basis": "listing", "mechanism": [{"trait": "summon_beside"}]}
    return card_from({"name": name, "life": life, **keys})


STARTING_GATE, GATE = _gate("Starting Gate", 10), _gate("Gate", 5)


def inaction(damage: int) -> SecondCard:
    """N28 is one of the effects at the end of the attack phase (N65), so it is played as a card."""
    steps = [{"do": "wound", "card": "summoner", "wounds": damage}]
    rule = {"when": "attack_phase_ends", "if": {"attacked_enemy": False}, "steps": steps}
    return card_from({"name": "Inaction", "class": "token", "mechanism": [rule]})
