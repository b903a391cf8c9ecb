"""What must hold at every decision of Legacy's Allure."""

from collections import Counter

from sim.games.allure.engine.state import FOUNTAIN, HERO, Outcome
from sim.games.allure.hexes import FOUNTAINS, HEXES, NOWHERE
from sim.games.allure.text.notation import Notation
from sim.games.allure.vocabulary import Stat, Type


def cards_in(pile):
    return pile.cards[: pile.size]


def check_side(game, side):
    player, kingdom = game.players[side], game.kingdoms[side]
    units = {at: game.units[at] for at in range(HEXES) if player.units >> at & 1}
    for unit in units.values():
        assert unit.side == side
        assert 0 < unit.life <= unit.now[Stat.HEALTH]
        assert 0 <= unit.mana <= unit.now[Stat.MANA]
        assert min(unit.now) >= 0
    assert [at for at, unit in units.items() if unit.card == HERO] == [player.hero] * (
        player.hero != NOWHERE
    )
    assert [at for at, unit in units.items() if unit.card == FOUNTAIN] == [FOUNTAINS[side]] * (
        not game.fallen >> side & 1
    )
    assert player.gold >= 0
    assert player.market.size <= game.rules.market_size
    assert sum(kingdom.cards[card].slots for card in cards_in(player.held)) <= game.rules.item_slots
    if game.turn:
        piles = (player.deck, player.market, player.held, player.graveyard)
        cards = [card for pile in piles for card in cards_in(pile)]
        cards += [u.card for u in units.values() if kingdom.cards[u.card].type == Type.UNIT]
        cards += [game.deed.bought] * bool(game.deed.bought and game.seat == side)
        assert Counter(cards) == Counter(kingdom.copies[: kingdom.size])


def check(battle):
    game = battle.game
    first, second = (player.units for player in game.players)
    assert not first & second
    assert not game.ready & ~(first | second)
    assert not any(game.dice[at] for at in range(HEXES) if not game.rules.gold_hexes >> at & 1)
    assert bool(game.fallen) == (game.outcome not in (Outcome.NONE, Outcome.TURN_LIMIT))
    assert game.turn <= game.rules.turn_limit
    for side in range(2):
        check_side(game, side)
    if not game.outcome:
        phrases = set(map(Notation(battle.setup, game.seat), battle.actions()))
        assert len(phrases) == len(battle.actions()) > 0


def play_checked(battle, chance, most_steps, every):
    """The heuristic with one action in five at random, which reaches more than either alone."""
    for step in range(most_steps):
        if battle.game.outcome or step % every == 0:
            check(battle)
        if battle.game.outcome:
            break
        battle.step(chance.choice(battle.actions()) if chance.random() < 0.2 else None)
