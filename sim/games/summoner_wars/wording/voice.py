"""How a sentence refers to the cards and the number that an ability has in hand."""

from typing import NamedTuple

Unit = tuple[str, str]  # what is counted: one of them, and several


class Voice(NamedTuple):
    me: str  # the card with the ability
    faction: str = ""  # whose cards need only their own name
    other: str = "the other card"
    picked: str = ""  # the noun of the card that was picked last
    earlier: str = ""
    it: str = ""  # the noun of the card that this very step picks
    acted: str = "card"  # the noun of those that the step before acted on
    number: Unit | None = None
    sides: tuple[str, str] = ("friendly", "enemy")
    is_second: bool = False

    def name_for(self, word: str) -> str:
        """For a value of `card` or of `of`."""
        picked = self.picked or "card"
        return {
            "self": self.me,
            "other": self.other,
            "picked": f"the {picked} chosen before" if self.it else f"that {picked}",
            "earlier": f"the {self.earlier or 'card'} chosen before",
            "each": f"each of those {self.acted}s",
            "summoner": "your summoner",
            "it": f"that {self.it}" if self.it else "the card in question",
            "own_side": "your side",
            "enemy_side": "the enemy's side",
        }[word]

    def after_picking(self, noun: str) -> "Voice":
        return self._replace(picked=noun, earlier=self.picked)
