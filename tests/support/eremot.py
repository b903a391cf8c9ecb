"""Positions and whole games of Eternal, for tests."""

import functools
import re

from playing import Playing

from sim.ai.players import find_player
from sim.base.variants import make_variant
from sim.batch.game_loop import Match
from sim.formats.rules_files import read_rules
from sim.games.eternal import ETERNAL
from sim.games.eternal.catalog import Catalog, built_in
from sim.games.eternal.engine.state import EREMOT, YOU, Zone
from sim.games.eternal.schema import CardFacts
from sim.games.eternal.table import Table
from sim.games.eternal.text.notation import phrases
from sim.games.eternal.text.positions import Position, follow, lay_position, summary
from sim.games.eternal.vocabulary import Skill, words_in

PLANS = list(ETERNAL.factions())
BLANK = "Blank"


def card(name, *abilities, type="basic", **facts):
    """A card for one test. It may stand wherever a name does."""
    return CardFacts.model_validate({"name": name, "type": type, "abilities": abilities, **facts})


def unit(name, strength, *skills, **facts):
    return card(name, type="unit", strength=strength, skills=skills, **facts)


def power(amount):
    return card(f"Power {amount}", {"do": "power", "amount": amount})


@functools.cache
def catalog_with(cards):
    return Catalog([*built_in().cards, *cards]) if cards else built_in()


def variant_with(cards=(), knobs=None, rules=None):
    pool = catalog_with(tuple(cards))
    chosen = read_rules(ETERNAL.presets, rules)
    return make_variant(chosen, knobs or {}, ETERNAL.knobs(pool), pool, ())


class Scene:
    """A position, played as far as its actions go, or with `round` to your next turn.

    Blanks fill the row and lie under the forge and your deck, unless `bare`. `plays` are in your
    hand and are played first. Eremot plays all of `eremot`, by a Vanguard that draws them.
    """

    def __init__(self, *actions, plays=(), eremot=(), knobs=None, rules=None, bare=False, **keys):
        keys["hand"] = [*plays, *keys.get("hand", ())]
        if eremot:
            keys["forge"] = [card("Summons", {"do": "draw", "amount": len(eremot)}), *eremot]
        if not bare:
            keys["row"] = [*keys.get("row", ()), *[BLANK] * 6][:6]
            for pile in ("deck", "forge"):
                keys[pile] = [*keys.get(pile, ()), *[BLANK] * 10]
        lists = {key: value for key, value in keys.items() if isinstance(value, list)}
        own = [each for cards in lists.values() for each in cards if isinstance(each, CardFacts)]
        keys |= {key: [getattr(c, "name", c) for c in cards] for key, cards in lists.items()}
        variant = variant_with(dict.fromkeys(own), knobs, rules)
        self.table = lay_position(Position.model_validate(keys), variant, 0)
        self.game, self.lines = self.table.game, []
        self.do(*(f"play {name}" for name in keys["hand"][: len(plays)]), *actions)

    def do(self, *actions):
        self.lines += follow(self.table, actions, to_next_turn=False)
        return self

    def round(self, *actions):
        self.lines += follow(self.table, actions)
        return self

    def __getattr__(self, key):
        """What `talus resolve --json` gives, less the blanks."""
        value = summary(self.table)[key]
        return [each for each in value if each != BLANK] if isinstance(value, list) else value

    @property
    def power(self):
        return self.game.players[YOU].power

    @property
    def healths(self):
        return self.game.players[YOU].health, self.game.players[EREMOT].health

    @property
    def legal(self):
        return [phrase for phrase in phrases(self.table) if BLANK not in phrase]

    @property
    def mine(self):
        return self._in_play(Zone.PLAY)

    @property
    def theirs(self):
        return self._in_play(Zone.EREMOT_PLAY)

    def _in_play(self, zone):
        """Units as `Name strength+defense skills`, and relics by name."""
        found = []
        for slot in self.table.cards_in(zone):
            piece, facts = self.game.pieces[slot], self.table.facts_of(slot)
            numbers = f"{piece.strength}" + f"+{piece.defense}" * bool(piece.defense)
            if facts.is_unit:
                found.append(" ".join([facts.name, numbers, *words_in(Skill, piece.skills)]))
            elif facts.type == "relic":
                found.append(facts.name)
        return found

    def told(self, pattern):
        return re.findall(pattern, "\n".join(self.lines))

    @property
    def eremots_blocks(self):
        """As (blocker, attacker, step)."""
        found = self.told(r"Eremot blocks (.+) with (.+) \(step (\d)")
        return [(blocker, attacker, int(step)) for attacker, blocker, step in found]

    @property
    def eremots_plays(self):
        return [name for name in self.told(r"Eremot plays (.+?) \(") if name != "Summons"]


def match(plan="Open", policy="heuristic", knobs=None, rules=None, cards=()):
    setup = ETERNAL.set_up(variant_with(cards, knobs, rules), plan)
    return Match(setup, find_player(policy, setup))


class Driver(Playing):
    def __init__(self, *args, of=None, **kwargs):
        super().__init__(of or match(*args, **kwargs))
        self.table = Table(self.game, dict(self.setup.cards))

    def start(self, index=0):
        """Up to your first decision."""
        self.deal(index)
        self.step()
        return self
