"""What must hold at every decision of Eternal."""

from collections import Counter

from sim.games.eternal.engine.state import EREMOT, YOU, Outcome, Zone
from sim.games.eternal.text.narration import take_lines
from sim.games.eternal.text.notation import phrases
from sim.games.eternal.vocabulary import CardType


def check(table):
    game, rules = table.game, table.game.rules
    places = [(slot, zone) for zone in list(Zone)[1:] for slot in table.cards_in(zone)]
    counts = Counter(slot for slot, _ in places)
    assert set(counts.values()) == {1}
    assert set(range(1, rules.first_token)) <= set(counts)
    for slot, zone in places:
        piece = game.pieces[slot]
        assert piece.zone == zone
        if zone <= Zone.EREMOT_PLAY:
            assert (piece.strength > 0) == (piece.type == CardType.UNIT)
            is_waiting = zone != Zone.PLAY + game.active
            assert not piece.is_attacker or is_waiting
        else:
            printed = game.designs[piece.design]
            assert slot < rules.first_token
            assert (piece.strength, piece.skills) == (printed.strength, printed.skills)
        if zone in (Zone.FORGE, Zone.ROW, Zone.EREMOT_PLAY) and slot < rules.first_token:
            assert game.origins[slot].zone == Zone.FORGE
    assert len(table.cards_in(Zone.ROW)) == rules.row_size or not game.sizes[Zone.FORGE]
    assert game.level == rules.starting_level + game.shuffles
    assert 0 <= game.warp_tokens <= rules.warp_tokens
    assert 0 <= game.players[YOU].power <= game.players[YOU].generated
    is_over = {
        Outcome.HEALTH: game.players[YOU].health <= 0,
        Outcome.WIN: game.players[EREMOT].health <= 0 < game.players[YOU].health,
        Outcome.LEVEL_LIMIT: game.level >= rules.losing_level,
        Outcome.TURN_LIMIT: game.outcome == Outcome.TURN_LIMIT and game.turn == rules.turn_limit,
    }
    assert [outcome for outcome, holds in is_over.items() if holds] == [game.outcome] * bool(
        game.outcome
    )
    if not game.outcome:
        actions = game.actions[: game.action_count]
        assert len(set(actions)) == len(set(phrases(table))) == len(actions) > 0


def play_checked(driver, index, chance, most_steps=400):
    """The heuristic with one action in five at random, which reaches more than either alone."""
    game = driver.start(index).game
    game.keeps_journal = True
    for step in range(most_steps):
        if game.outcome or step % 3 == index % 3:
            check(driver.table)
        if game.outcome:
            break
        is_random = chance.random() < 0.2
        driver.step(game.actions[chance.randrange(game.action_count)] if is_random else None)
        take_lines(driver.table)
