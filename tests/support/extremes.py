"""Sets knobs of any game to the ends of their ranges, and plays with the invariants checked."""

import random
from typing import NamedTuple

import allure_invariants
import eternal_invariants
from battles import Battle
from checked_games import games_finished
from eremot import Driver

from sim.ai.players import Rival, find_player
from sim.ai.scripted.policy import ScriptedPolicy
from sim.base.knobs import Choice, Flag, Integer, ListOf
from sim.base.names import fold
from sim.batch.game_loop import Match
from sim.contract.game import GameType
from sim.games.allure import ALLURE
from sim.games.allure.cards.pool import built_in as allure_pool
from sim.games.allure.vocabulary import Type
from sim.games.eternal import ETERNAL
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.catalog import HORDE_FACTION, built_in
from sim.games.summoner_wars.decks.random_decks import random_deck
from sim.games.summoner_wars.knobs import horde_prefix
from sim.games.summoner_wars.second import decks as second_decks
from sim.games.summoner_wars.second.game import SECOND

CARDS = built_in().all_cards()
UNITS = [card for card in CARDS if card.is_unit]
CARD_UNDER = {f"cards.{card.path}": card for card in CARDS}
SECOND_CARD_UNDER = {f"cards.{card.path}": card for card in SECOND.built_in().all_cards()}
HORDE_CARD_UNDER = {horde_prefix(card): card for card in UNITS}
ALLURE_CARD_UNDER = {card.knob_prefix: card for card in allure_pool().cards.values()}
# So that a game lasts, and dear cards come into play.
PLENTY = {
    SOLO: {"breaches_allowed": 100, "starting_magic": 20, "walls_kept": 3},
    DUEL: {"starting_magic": 20},
    SECOND: {"starting_magic_first": 9, "starting_magic_second": 9, "inaction_damage": 0},
    ETERNAL: {"player_health": 100, "eremot_health": 100},
    ALLURE: {"starting_gold": 200, "market_size": 12},
}
# These knobs' ends are refused unless another knob makes room.
ROOM = {
    "starting_level": {"losing_level": 30},
    "losing_level": {"starting_level": 0},
    "start_square": {"home_rows": 7},
    "victory": {"horde.boss": "Dragos"},
    "horde.faction": {"horde.boss": "Dragos"},
    "horde.boss_turn": {"horde.boss": "none"},
    "survive_turns": {"turn_limit": 1000},
}
_SAMPLES = {
    "horde.reserve_cards": [[], ["Skhull", "Reaver"]],
    "blocked_squares": [[], ["a4", "c5", "f6"], [f"a{row}" for row in range(2, 8)]],
    "horde.boss": ["none", "Dragos", "Cloaks/Vlox"],
    "horde.faction": ["standard", "Cloaks", "none"],
    "scenario.board": ["none", '[{ square = "e7", card = "Reaper", side = "horde" }]'],
    "scenario.waves": ["none", '[{ turn = 1, card = "Reaver", count = 3 }]'],
    "scenario.rules": ["none", '[{ trait = "extra_dice", dice = 1, aura = { row = 4 } }]'],
}


class Trial(NamedTuple):
    game: GameType
    rules: str
    knobs: dict
    decks: list

    def matches(self, policies):
        variant = self.game.variant(self.rules, self.knobs)
        own = self.game.set_up(variant, *self.decks)
        if self.game.seats == 1:
            return [Match(own, find_player(policy, own)) for policy in policies]
        theirs = self.game.set_up(variant, *reversed(self.decks))
        rivals = {each: Rival(find_player(each, theirs), theirs.other_side()) for each in policies}
        return [Match(own, find_player(each, own), rivals[each]) for each in policies]

    def __repr__(self):
        decks = [(deck.faction, dict(self.game.deck_counts(deck))) for deck in self.decks]
        return f"{self.game.name}, {self.rules}, {self.knobs}, {decks}"


def ends(knob, chance, game=SOLO):
    """A knob that names cards has no ends, so it gets none and one at random."""
    if knob.name == "start_square":
        return ["a1", "f7"]
    if knob.name in _SAMPLES:
        return _SAMPLES[knob.name]
    if knob.name.endswith(".ability"):
        cards = SECOND_CARD_UNDER.values() if game is SECOND else UNITS
        return ["none", chance.choice([card for card in cards if card.is_unit]).full_name]
    return _ends_of(knob.domain)


def _ends_of(domain):
    match domain:
        case Integer():
            return [domain.low, domain.high, *filter(None, [domain.word])]
        case Flag():
            return [False, True]
        case Choice():
            return list(domain.words)
        case ListOf(repeats=True):
            lengths = {domain.shortest, domain.longest}
            return [[item] * length for item in _ends_of(domain.item) for length in sorted(lengths)]
        case ListOf():
            items = _ends_of(domain.item)
            return [items[: domain.shortest], items[-1:], items[::-1][: domain.longest]]
    raise TypeError(f"the ends of {domain.description} are unknown")


def _card_of(knob, cards_by_prefix):
    parts = knob.name.split(".")
    prefixes = (".".join(parts[:length]) for length in range(len(parts)))
    return next((cards_by_prefix[each] for each in prefixes if each in cards_by_prefix), None)


def _random_kingdom(chance, wanted=None):
    """Legal but for its price, which no rule of play reads."""
    cards = list(allure_pool().cards.values())
    heroes = [card for card in cards if card.type == Type.HERO]
    if wanted:
        own = [hero for hero in heroes if hero.name in (wanted.name, wanted.hero)]
        heroes = own or [hero for hero in heroes if hero.faction == wanted.faction] or heroes
    hero = chance.choice(heroes)
    pool = [
        c
        for c in cards
        if c.name
        in ALLURE.deck_pool(ALLURE.retail_deck(hero.faction, allure_pool()), allure_pool())
    ]
    pool = [card for card in pool if card.hero in ("", hero.name)]
    picked = chance.choices(pool, k=chance.choice([0, 5, 20, 60])) + [wanted] * 4 * (wanted in pool)
    if wanted and wanted.type == Type.TOKEN:
        picked += pool
    return ALLURE.build_deck(hero.faction, [c.name for c in (hero, *picked)], allure_pool())


def deck_for(game, chance, knob=None):
    """One that holds the card which the knob is about."""
    faction = chance.choice(list(game.factions()))
    if game is ETERNAL:
        return game.retail_deck(faction, game.card_pool([]))
    if game is ALLURE:
        return _random_kingdom(chance, knob and _card_of(knob, ALLURE_CARD_UNDER))
    if game is SECOND:
        card, pool = knob and _card_of(knob, SECOND_CARD_UNDER), SECOND.built_in()
        boxed = SECOND.retail_deck(card.faction if card else faction, pool)
        return boxed if card else second_decks.random_deck(boxed, pool, chance)
    card = knob and _card_of(knob, CARD_UNDER)
    return random_deck(card.faction, chance, [card]) if card else random_deck(faction, chance)


def _bringing_into_play(game, knob):
    if card := _card_of(knob, HORDE_CARD_UNDER):
        own_name = fold(card.name) if card.faction == HORDE_FACTION else card.path
        count = f"horde.count.{own_name}"
        return {count if count in game.knobs() else f"horde.count.{card.path}": 12}
    copies = f"{knob.name.rpartition('.')[0]}.copies"
    return {copies: 20} if game is ETERNAL and copies in game.knobs() else {}


def trial_of(game, knob, value, chance):
    knobs = PLENTY[game] if knob.is_per_card else ROOM.get(knob.name, {})
    knobs = knobs | _bringing_into_play(game, knob) | {knob.name: value}
    decks = [deck_for(game, chance, knob), deck_for(game, chance)][: game.seats]
    return Trial(game, chance.choice(list(game.presets)), knobs, decks)


def _leaning(game, knob, chance, high_share):
    """Mostly at an end. Many high numbers together are what could overflow the record."""
    domain = knob.domain
    if not isinstance(domain, Integer):
        return chance.choice(ends(knob, chance, game))
    if chance.random() < 0.2:
        return chance.randint(domain.low, domain.high)
    is_price = knob.name.endswith((".cost", ".magic", ".gold"))
    return domain.high if (chance.random() < high_share) != is_price else domain.low


def random_trial(game, chance):
    """A few or many of the rules and of the numbers on the cards in play. It may be refused."""
    decks = [deck_for(game, chance) for _ in range(game.seats)]
    rules = chance.choice(list(game.presets))
    setup = game.set_up(game.variant(rules), *decks)
    sides = [setup, setup.other_side()] if decks[1:] else [setup]
    in_play = {name for side in sides for name in game.numbers_in_play(side)}
    knobs = dict(chance.choice([PLENTY[game], {}]))
    for is_per_card in (False, True):
        share, high_share = chance.choice([0.1, 0.4, 1]), chance.choice([0.1, 0.5, 0.9, 1])
        for knob in game.knobs().values():
            applies = knob.is_per_card == is_per_card and (knob.name in in_play or not is_per_card)
            is_count = knob.name.startswith("horde.count.") or knob.name.endswith(".copies")
            if applies and chance.random() < (0.1 if is_count else share):
                knobs |= {knob.name: _leaning(game, knob, chance, high_share)} | ROOM.get(
                    knob.name, {}
                )
    return Trial(game, rules, knobs, decks)


def play_checked(match, games, seed):
    """The number of games that ended. Where the checks are plain Python, one game gets them."""
    game, chance = match.setup.game, random.Random(seed)
    if game is ETERNAL:
        eternal_invariants.play_checked(Driver(of=match), seed, chance, most_steps=60)
    elif game is ALLURE:
        allure_invariants.play_checked(Battle(of=match, index=seed), chance, 200, every=20)
    elif not isinstance(match.player.policy, ScriptedPolicy):
        return games_finished(match, games, seed)
    return sum(match.play(seed, 0, games).outcomes) // game.seats
