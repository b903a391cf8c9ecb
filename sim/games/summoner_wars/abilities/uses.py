"""Whether an ability or an event can be used, and starting one."""

from enum import auto

from sim.games.summoner_wars.abilities.costs import credit_cost
from sim.games.summoner_wars.abilities.effects import refresh_abilities
from sim.games.summoner_wars.abilities.filters import holds, matches
from sim.games.summoner_wars.abilities.options import offer_step
from sim.games.summoner_wars.abilities.prices import can_afford, magic_of, price_of, summon_discount
from sim.games.summoner_wars.abilities.sorts import fits
from sim.games.summoner_wars.abilities.subjects import partner_of, step_holds
from sim.games.summoner_wars.abilities.tables import COUNTER_KINDS, Mechanisms, Step
from sim.games.summoner_wars.abilities.traits import has, mechanisms_of
from sim.games.summoner_wars.abilities.triggers import collect, open_window, queue_watchers
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Verb, Zone
from sim.games.summoner_wars.board import NO_SQUARE
from sim.games.summoner_wars.engine.actions import Kind, make_action, offer
from sim.games.summoner_wars.engine.counts import Count, count, count_mechanism
from sim.games.summoner_wars.engine.credit import credit_prices
from sim.games.summoner_wars.engine.frames import clear_seen, copy_frame, push, reset, was_seen
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import is_on_board, last_square, pay, send
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Card,
    Frame,
    Game,
    Got,
    Mark,
    Operation,
    Pile,
    Side,
    is_second,
)
from sim.games.summoner_wars.engine.watch import is_watching, watch_condition, watch_mechanism
from sim.kernel.kernels import Codes, kernel, slow_kernel
from sim.kernel.primitives import clear_bytes, each_bit


class Stage(Codes):
    """Of a script's frame."""

    STEPS = auto()
    OFFERED = auto()
    ROLLED = auto()
    CANCELLED = auto()


_IT_HAS_LEFT = (int(Hook.DESTROYED), int(Hook.AFTER_MOVING), int(Hook.AFTER_MOVED))
_THE_OTHER_HAS_LEFT = (int(Hook.DESTROYS), int(Hook.CARD_DESTROYED), int(Hook.CARD_MOVED))


@kernel
def _note_origins(game: Game, frame: Frame) -> None:
    """The squares that `own_vacated` and `vacated` mean: just left, or yet to be left."""
    hook = game.rules.mechanisms[frame.mechanism].hook
    own, other = game.pieces[frame.card], game.pieces[frame.other]
    frame.origin = own.vacated if hook in _IT_HAS_LEFT else last_square(game, frame.card)
    has_left = hook in _THE_OTHER_HAS_LEFT or other.marks & Mark.FELL != 0
    frame.other_origin = other.vacated if has_left else last_square(game, frame.other)


@kernel
def can_begin(game: Game, frame: Frame, first: int) -> bool:
    """Whether the first of some steps has something to do."""
    step = game.rules.steps[first]
    if step.is_always_possible:
        return True
    if not step_holds(game, frame, step):
        return False
    if step.optional or step.verb <= Verb.CHOOSE:
        return step.optional or can_afford(game, frame, step, frame.card)
    listed = game.action_count
    copy_frame(game.trial, frame)
    game.trial.count = 0
    clear_seen(game.trial)
    offer_step(game, game.trial, step, listed)
    has_options = game.action_count > listed
    game.action_count = listed
    return has_options


@slow_kernel
def can_use(game: Game, index: int, card: Card, other: Card, side: Side) -> bool:
    """Whether a mechanism's condition holds, its price can be paid and it has something to do."""
    is_possible = _can_use(game, index, card, other, side)
    if is_watching(game):
        if not _was_judged(game, index):
            watch_condition(game, index, card, card, other, side)
        if price_of(game, index, card, side) <= magic_of(game, side):
            watch_mechanism(game, index, card, Got.AFFORDED)
        watch_mechanism(game, index, card, Got.POSSIBLE if is_possible else Got.REACHED)
    return is_possible


@kernel
def _was_judged(game: Game, index: int) -> bool:
    """N66: whether its condition was read as it was queued."""
    return is_second(game) and game.rules.mechanisms[index].hook >= Hook.EFFECT_ENDS


@kernel
def _can_use(game: Game, index: int, card: Card, other: Card, side: Side) -> bool:
    mechanism = game.rules.mechanisms[index]
    used = game.pieces[card].used if mechanism.once_a_turn else 0
    if (used | game.shared_used) >> index & 1:
        return False
    price = price_of(game, index, card, side)
    if price and price > magic_of(game, side):
        return False
    if not _was_judged(game, index) and not holds(game, mechanism.condition, card, other, side):
        return False
    step = game.rules.steps[mechanism.first_step]
    if step.is_always_possible:
        return True
    if not is_second(game) and price and game.rules.filters[step.cards].zone == Zone.DISCARD:
        paid = game.top[Pile.MAGIC + side]  # the cards that pay for it may be what it takes
        for _ in range(price):
            if fits(game, game.rules.filters[step.cards], paid, card, side):
                return True
            paid = game.pieces[paid].next
    frame = game.proposed
    reset(frame, Operation.SCRIPT, card, other, side)
    frame.mechanism = index
    frame.allowance = game.granted_discount
    _note_origins(game, frame)
    if step.verb == Verb.CHOOSE and not can_begin(game, frame, mechanism.first_step):
        return False
    for option in range(step.amount.base if step.verb == Verb.CHOOSE else 1):
        first = game.rules.steps[step.options + option].then
        if can_begin(game, frame, first if step.verb == Verb.CHOOSE else mechanism.first_step):
            return True
    return False


@kernel
def offer_uses(game: Game, card: Card, mechanisms: Mechanisms, side: Side) -> None:
    other = game.pieces[card].host if game.pieces[card].pile == Pile.ATTACHED else NO_CARD
    for index in each_bit(mechanisms):
        if can_use(game, index, card, other, side):
            count_mechanism(game, card, index, False)
            offer(game, make_action(Kind.USE, card, NO_SQUARE, index))


@kernel
def offer_own_styles(game: Game, card: Card, side: Side) -> None:
    """A unit's other ways to make an attack."""
    styles = mechanisms_of(game, card, Hook.AS_IT_ATTACKS)
    if styles and not has(game, card, Hook.CANNOT_ATTACK, NO_CARD):
        offer_uses(game, card, styles, side)


@kernel
def offer_styles(game: Game, frame: Frame, step: Step) -> None:
    """The other ways to attack or to be summoned, of each unit that a step picks for that."""
    hook = Hook.AS_IT_ATTACKS if step.verb == Verb.ATTACK else Hook.INSTEAD_OF_SUMMONING
    styles = game.rules.with_hook[frame.side][hook]
    partner = partner_of(game, frame, step.cards, NO_CARD)
    for card in range(1, game.card_count + 1 if styles else 0):
        if was_seen(frame, card) or not matches(
            game, step.cards, card, frame.card, partner, frame.side
        ):
            continue
        if step.verb == Verb.ATTACK and is_on_board(game, card):
            offer_own_styles(game, card, frame.side)
        elif step.verb == Verb.SUMMON and game.pieces[card].pile == Pile.HAND + frame.side:
            game.granted_discount = summon_discount(frame, step)
            offer_uses(game, card, game.printed[card].abilities & styles, frame.side)
            game.granted_discount = 0


@slow_kernel
def use(game: Game, index: int, card: Card, other: Card, side: Side) -> None:
    mechanism = game.rules.mechanisms[index]
    piece = game.pieces[card]
    price = price_of(game, index, card, side)
    note(game, Note.USES, card, other, index | price << 6)
    count_mechanism(game, card, index, True)
    watch_mechanism(game, index, card, Got.USED)
    if game.keeps_counts and price > mechanism.magic:
        credit_prices(game, card, side)
    piece.used |= 1 << index
    game.shared_used |= 1 << index if mechanism.shared else 0
    is_played = game.printed[card].rank == Rank.EVENT and piece.pile == Pile.HAND + side
    if is_played:
        credit_cost(game, card, side)
    pay(game, side, price)
    if is_second(game):
        collect(game)
    if is_played:
        put_in_play(game, card, side)
    frame = push(game, Operation.SCRIPT, card, other, side)
    frame.cursor = mechanism.first_step
    frame.mechanism = index
    _note_origins(game, frame)
    if is_played:
        first = game.trigger_count
        queue_watchers(game, Hook.EVENT_PLAYED, card)
        open_window(game, first)


@kernel
def put_in_play(game: Game, event: Card, side: Side) -> None:
    """Until its steps are done or, by N40, until its player's next turn."""
    count(game, event, Count.PLAYED)
    game.pieces[event].side = side
    if is_second(game) and game.printed[event].is_active:
        send(game, event, Pile.ACTIVE)
        clear_bytes(game.counters[event], COUNTER_KINDS)
        refresh_abilities(game, event)
    else:
        send(game, event, Pile.BEING_PLAYED)
        push(game, Operation.DISCARD_EVENT, event, NO_CARD, side)


@kernel
def propose(game: Game, index: int, card: Card, other: Card, side: Side) -> None:
    """Ask a side whether it wants to use a mechanism."""
    count_mechanism(game, card, index, False)
    frame = push(game, Operation.SCRIPT, card, other, side)
    frame.stage = Stage.OFFERED
    frame.mechanism = index
