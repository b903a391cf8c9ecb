"""Life that traits add or take, which comes and goes with them (B29)."""

from sim.games.summoner_wars.abilities.traits import total
from sim.games.summoner_wars.abilities.triggers import collect
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import cards_on, life_left
from sim.games.summoner_wars.engine.seats import as_seen, on_board
from sim.games.summoner_wars.engine.state import NO_CARD, Game, enemy_of, is_second
from sim.games.summoner_wars.engine.wounds import begin_destruction
from sim.kernel.kernels import slow_kernel
from sim.kernel.primitives import each_bit

_MOST_EXTRA = 99


@slow_kernel
def refresh_life(game: Game) -> bool:
    """Returns whether any card's life has changed."""
    has_changed = False
    for square in each_bit(game.occupied):
        for card in cards_on(game, square):
            if card:
                extra = total(game, card, Hook.EXTRA_LIFE, NO_CARD)
                extra -= total(game, card, Hook.LESS_LIFE, NO_CARD)
                extra = min(max(extra, -_MOST_EXTRA), _MOST_EXTRA)
                has_changed = has_changed or extra != game.pieces[card].extra_life
                game.pieces[card].extra_life = extra
    return has_changed


@slow_kernel
def settle_life(game: Game) -> None:
    """Begins to destroy the first card that has none left. The other side gets it, but see N32."""
    refresh_life(game)
    for seen in each_bit(as_seen(game, game.occupied)):
        for card in cards_on(game, on_board(game, seen)):
            if card and life_left(game, card) <= 0:
                note(game, Note.FADES, card, NO_CARD, 0)
                if is_second(game):
                    collect(game)
                begin_destruction(game, card, NO_CARD, enemy_of(game.pieces[card].side))
                return
