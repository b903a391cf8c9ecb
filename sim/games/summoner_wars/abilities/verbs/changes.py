"""The verbs that change a card, a side or the turn for a while."""

from sim.games.summoner_wars.abilities.effects import (
    add_effect,
    lend,
    refresh_abilities,
    remove_marker,
)
from sim.games.summoner_wars.abilities.subjects import named_card
from sim.games.summoner_wars.abilities.tables import COUNTER_KINDS, MOST_COUNTERS, UNLIMITED
from sim.games.summoner_wars.abilities.vocabulary import Subject, Verb
from sim.games.summoner_wars.engine.counts import Count, count
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import change_side, gain_magic, send
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Card,
    Frame,
    Game,
    Mark,
    Operation,
    Pile,
    Side,
    is_second,
)
from sim.kernel.kernels import kernel


@kernel
def perform_change(game: Game, frame: Frame, card: Card, amount: int) -> None:
    piece = game.pieces[card]
    step = game.rules.steps[frame.cursor]
    verb = step.verb
    if is_second(game) and verb >= Verb.GAIN_MAGIC:
        _perform_second(game, frame, verb, amount)
    elif verb == Verb.GRANT:
        if amount:
            add_effect(game, frame.cursor, card, frame.card, frame.side, amount)
        if is_second(game) and step.lender != Subject.SELF:
            lender = named_card(game, frame, step.lender)
            held = game.pieces[lender].abilities & ~game.rules.effects
            lent = game.printed[lender].abilities if step.printed else held
            lend(game, frame.cursor, card, frame.card, lent)
    elif verb == Verb.ATTACH:
        note(game, Note.SENT, frame.card, card, Pile.ATTACHED)
        attach(game, frame.card, card, frame.cursor, frame.side)
    elif verb == Verb.BOOST:
        piece.boost = min(piece.boost + amount, UNLIMITED)
    elif verb in (Verb.ADD_COUNTERS, Verb.SPEND_COUNTERS):
        add_counters(game, card, step.counter, amount if verb == Verb.ADD_COUNTERS else -amount)
    elif verb == Verb.REMOVE_MARKER:
        note(game, Note.UNMARKED, card, NO_CARD, frame.cursor)
        remove_marker(game, card, step.marker)
    elif verb == Verb.COPY:
        game.pieces[frame.card].copies = card
        refresh_abilities(game, frame.card)
    elif verb == Verb.EXTRA_MOVES:
        game.moves_left += amount
    elif verb == Verb.LIMIT_ATTACKS:
        game.attacks_left = min(game.attacks_left, amount)
    else:
        _take_control(game, card, frame.side, verb == Verb.BORROW)


@kernel
def _perform_second(game: Game, frame: Frame, verb: int, amount: int) -> None:
    if verb == Verb.GAIN_MAGIC:
        gain_magic(game, frame.side, amount)
    elif verb == Verb.KEEP:
        game.pieces[frame.card].marks |= Mark.KEPT
    else:
        for depth in range(game.depth - 1, 0, -1):
            attack = game.frames[depth]
            if attack.operation == Operation.ATTACK:
                attack.allowance += amount
                note(game, Note.WEAKENS, attack.card, NO_CARD, amount)
                return


@kernel
def add_counters(game: Game, card: Card, kind: int, more: int) -> None:
    held = game.counters[card][kind]
    game.counters[card][kind] = min(max(held + more, 0), MOST_COUNTERS)
    gain = game.counters[card][kind] - held
    note(game, Note.COUNTERS, card, NO_CARD, gain * COUNTER_KINDS + kind)


@kernel
def attach(game: Game, event: Card, host: Card, step: int, side: Side) -> None:
    send(game, event, Pile.ATTACHED)
    game.pieces[event].host = host
    add_effect(game, step, host, event, side, 1)


@kernel
def _take_control(game: Game, card: Card, side: Side, for_the_turn: bool) -> None:
    piece = game.pieces[card]
    if not for_the_turn:
        if piece.side != side or piece.marks & Mark.BORROWED:
            count(game, card, Count.LOST)
        piece.marks &= ~Mark.BORROWED
    elif piece.side != side:
        piece.marks ^= Mark.BORROWED
    if piece.side != side:
        change_side(game, card, side)
