"""How a game ends (S7, S8, S30, S31, D3, B19)."""

from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import life_left, return_revealed, send, summoner_of
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Card,
    Game,
    Mark,
    Outcome,
    Pile,
    Side,
    Verdict,
    Victory,
    enemy_of,
    is_duel,
)
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit


@kernel
def counts_as_horde(game: Game, card: Card) -> bool:
    """S7, S25: whether a unit must be gone before the player wins."""
    piece = game.pieces[card]
    if piece.side != HORDE and not piece.marks & Mark.BORROWED:
        return False
    return game.rules.horde_possessed_count or game.printed[card].owner == HORDE


@kernel
def horde_to_come(game: Game) -> int:
    return horde_in_piles(game) + game.size[Pile.WAITING]


@kernel
def horde_in_piles(game: Game) -> int:
    revealed = game.size[Pile.REVEALED] if game.revealed_from & 1 == HORDE else 0
    return game.size[Pile.DRAW + HORDE] + game.size[Pile.RESERVE + HORDE] + revealed


@kernel
def horde_on_board(game: Game) -> int:
    count = 0
    for square in each_bit(game.units[HORDE] | game.units[PLAYER]):
        if counts_as_horde(game, game.board[square]):
            count += 1
    return count


@kernel
def horde_is_spent(game: Game) -> bool:
    if game.size[Pile.RESERVE + HORDE] or (game.units[HORDE] and game.rules.horde_possessed_count):
        return False
    return horde_to_come(game) == 0 and horde_on_board(game) == 0


@kernel
def is_won(game: Game) -> bool:
    """Of the solo scenario. One that is to be survived is won only as its last turn ends."""
    if game.rules.victory == Victory.CLEAR:
        return horde_is_spent(game)
    boss = game.pieces[game.rules.boss]
    is_taken = boss.side != HORDE and not boss.marks & Mark.BORROWED
    is_gone = is_taken if boss.pile == Pile.BOARD else boss.pile != Pile.WAITING
    return game.rules.victory == Victory.BOSS and is_gone


@kernel
def has_survived(game: Game) -> bool:
    """Between two turns."""
    return game.rules.victory == Victory.SURVIVE and game.turn >= game.rules.survive_turns


@kernel
def finish(game: Game, outcome: int) -> None:
    game.outcome = outcome
    game.action_count = 0
    for _ in range(game.size[Pile.BEING_PLAYED]):
        event = game.top[Pile.BEING_PLAYED]
        send(game, event, Pile.DISCARD + game.pieces[event].side)
    return_revealed(game)
    if is_duel(game):
        first = game.rules.first_side
        game.progress = (1.0 + _health(game, first) - _health(game, enemy_of(first))) / 2.0
    else:
        game.progress = _progress(game)


@kernel
def _progress(game: Game) -> float:
    rules = game.rules
    left = horde_to_come(game) + horde_on_board(game)
    cleared = max(0.0, 1.0 - left / max(rules.horde_size, 1))
    if rules.victory == Victory.CLEAR:
        return cleared
    if game.outcome == Outcome.WIN:
        return 1.0
    if rules.victory == Victory.SURVIVE:
        return min(max(game.turn - 1, 0) / rules.survive_turns, 1.0)
    waited = min(game.turn / game.printed[rules.boss].enters_on_turn, 1.0)
    return (waited + min(game.pieces[rules.boss].wounds / game.printed[rules.boss].life, 1.0)) / 2


@kernel
def _health(game: Game, side: Side) -> float:
    """The share of its life that a side's summoner has left."""
    summoner = summoner_of(game, side)
    if game.fallen >> side & 1:
        return 0.0
    return min(life_left(game, summoner) / game.printed[summoner].life, 1.0)


@kernel
def call_off(game: Game) -> None:
    finish(game, Verdict.TURN_LIMIT if is_duel(game) else Outcome.TURN_LIMIT)


@kernel
def check_end(game: Game) -> None:
    if not is_duel(game):
        _check_solo_end(game)
    elif game.fallen:
        has_lost = game.fallen == 1 << game.active  # if both fall, the attacker wins
        is_first = game.active == game.rules.first_side
        finish(game, Verdict.SECOND_WINS if has_lost == is_first else Verdict.FIRST_WINS)


@kernel
def _check_solo_end(game: Game) -> None:
    if game.units[HORDE] & game.rules.back_rows[PLAYER]:
        _settle_breaches(game)
    if game.outcome:
        return
    if is_won(game):
        # The last unit's own trigger is still rolled, and may bring it back (S8).
        if game.open_destructions == 0:
            finish(game, Outcome.WIN)
    elif game.fallen >> PLAYER & 1:
        finish(game, Outcome.SUMMONER_DESTROYED)


@kernel
def _settle_breaches(game: Game) -> None:
    for square in each_bit(game.units[HORDE] & game.rules.back_rows[PLAYER]):
        card = game.board[square]
        if game.outcome == Outcome.NONE and counts_as_horde(game, card):
            game.breaches += 1
            note(game, Note.BREACHES, card, NO_CARD, 0)
            is_the_goal = card == game.rules.boss and game.rules.victory == Victory.BOSS
            if game.breaches > game.rules.breaches_allowed or is_the_goal:
                finish(game, Outcome.BREACH)
            else:
                note(game, Note.SENT, card, NO_CARD, Pile.GONE)
                send(game, card, Pile.GONE)
