"""Runs the steps of one ability or event, asking wherever a step leaves a choice."""

from sim.games.summoner_wars.abilities.eager_horde import eager_choice
from sim.games.summoner_wars.abilities.options import described, may_decline, offer_step
from sim.games.summoner_wars.abilities.prices import (
    can_afford,
    chooser_of,
    step_price,
    summon_discount,
)
from sim.games.summoner_wars.abilities.subjects import step_amount, step_holds
from sim.games.summoner_wars.abilities.tables import MOST_STEPS, UNLIMITED, Step
from sim.games.summoner_wars.abilities.triggers import collect
from sim.games.summoner_wars.abilities.uses import Stage, can_begin, offer_styles, use
from sim.games.summoner_wars.abilities.verbs.changes import add_counters, perform_change
from sim.games.summoner_wars.abilities.verbs.field import perform_on_field
from sim.games.summoner_wars.abilities.verbs.harm import perform_harm
from sim.games.summoner_wars.abilities.verbs.piles import perform_on_piles
from sim.games.summoner_wars.abilities.verbs.rolls import perform_on_dice
from sim.games.summoner_wars.abilities.vocabulary import Subject, Verb
from sim.games.summoner_wars.board import NO_SQUARE, contains
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    argument_of,
    card_of,
    kind_of,
    make_action,
    number_of,
    offer,
)
from sim.games.summoner_wars.engine.dice import highest_face, roll_dice, specials_in
from sim.games.summoner_wars.engine.frames import (
    clear_due,
    clear_seen,
    copy_frame,
    count_seen,
    mark_due,
    mark_seen,
    pop,
    push,
    top_frame,
    unmark_seen,
)
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import cards_on, pay, send
from sim.games.summoner_wars.engine.state import (
    MOST_ACTIONS,
    NO_CARD,
    Card,
    Die,
    Frame,
    Game,
    Got,
    Operation,
    Pile,
    is_second,
)
from sim.games.summoner_wars.engine.targets import target_of
from sim.games.summoner_wars.engine.watch import is_watching, watch_step
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit

_NEEDING_AN_AMOUNT = sum(
    1 << verb
    for verb in (
        Verb.WOUND,
        Verb.BOOST,
        Verb.ADD_COUNTERS,
        Verb.GRANT,
        Verb.EXTRA_MOVES,
        Verb.GAIN_MAGIC,
        Verb.WEAKEN,
    )
)


@kernel
def run_discard_event(game: Game, frame: Frame) -> None:
    """B11."""
    if game.pieces[frame.card].pile == Pile.BEING_PLAYED:
        send(game, frame.card, Pile.DISCARD + frame.side)
    pop(game)


@slow_kernel
def run_script(game: Game, frame: Frame) -> None:
    game.seat = frame.side
    if frame.stage == Stage.OFFERED:
        offer(game, PASS)
        offer(game, make_action(Kind.USE, frame.card, NO_SQUARE, frame.mechanism))
        return
    if frame.stage == Stage.CANCELLED:
        pop(game)
        return
    # Steps between two rolls or choices are one act: the game cannot end halfway through them.
    depth = game.depth
    for _ in range(MOST_STEPS):
        _run_step(game, frame)
        if game.action_count or game.depth != depth or frame.operation != Operation.SCRIPT:
            return
        if frame.stage != Stage.STEPS or game.rules.steps[frame.cursor].verb == Verb.ROLL:
            return


@kernel
def _run_step(game: Game, frame: Frame) -> None:
    step = game.rules.steps[frame.cursor]
    is_new = frame.count == 0 and frame.stage == Stage.STEPS
    if is_new and is_watching(game):
        watch_step(game, frame, Got.REACHED)
    if is_new and not step_holds(game, frame, step):
        _leave_step(game, frame, step, False)
        return
    if step.verb == Verb.ROLL:
        _roll(game, frame, step)
        return
    optional = may_decline(game, frame, step)
    if optional:
        offer(game, PASS)
    _offer(game, frame, step)
    game.seat = chooser_of(frame, step)
    if game.action_count == (1 if optional else 0):
        game.action_count = 0
        _leave_step(game, frame, step, optional)
        return
    if is_watching(game):
        watch_step(game, frame, Got.POSSIBLE)
    if not step.asks or game.seat == game.rules.automaton:  # it takes the first option (S23)
        is_eager = game.rules.horde_optional_abilities and frame.side == game.rules.automaton
        action = eager_choice(game, step) if is_eager else game.actions[0]
        game.action_count = 0
        answer_script(game, frame, action)


@kernel
def _offer(game: Game, frame: Frame, step: Step) -> None:
    if step.verb == Verb.CHOOSE:
        for option in range(step.amount.base if can_afford(game, frame, step, frame.card) else 0):
            if can_begin(game, frame, game.rules.steps[step.options + option].then):
                offer(game, make_action(Kind.CHOOSE, NO_CARD, NO_SQUARE, option + 1))
        return
    offer_step(game, frame, step, MOST_ACTIONS if step.asks else 0)
    if step.verb in (Verb.ATTACK, Verb.SUMMON) and step.subject == Subject.PICK and not step.onto:
        offer_styles(game, frame, step)


@kernel
def _roll(game: Game, frame: Frame, step: Step) -> None:
    if frame.stage == Stage.STEPS and not step.same_die:
        frame.stage = Stage.ROLLED
        dice = step.amount.base if is_second(game) else 1
        if roll_dice(game, frame, Die.ABILITY, frame.card, dice):
            return
    frame.number = specials_in(frame.tally) if is_second(game) else highest_face(frame.tally)
    succeeds = frame.number >= (step.face if is_second(game) else step.amount.base)
    frame.has_number = True
    frame.stage = Stage.STEPS
    if is_watching(game):
        watch_step(game, frame, Got.USED if succeeds else Got.POSSIBLE)
    if succeeds:
        _go_on(game, frame, step.then)
    else:
        note(game, Note.FAILS, frame.card, NO_CARD, 1 if step.otherwise else 0)
        _leave_step(game, frame, step, False)


@kernel
def _leave_step(game: Game, frame: Frame, step: Step, may_skip: bool) -> None:
    """A step that must happen and cannot ends its list of steps, unless it has an `else`."""
    if step.up_to and not frame.count:
        frame.number = 0
        frame.has_number = True
    if frame.count or may_skip or step.otherwise:
        _go_on(game, frame, 0 if frame.count else step.otherwise)
    else:
        pop(game)


@kernel
def _go_on(game: Game, frame: Frame, first: int) -> None:
    """To the next step, by way of the steps from `first` if there are any."""
    copy_frame(game.acting, frame)
    _next_step(game, frame)
    _branch(game, first)


@kernel
def _branch(game: Game, first: int) -> None:
    if first:
        branch = push(game, Operation.SCRIPT, NO_CARD, NO_CARD, game.acting.side)
        copy_frame(branch, game.acting)
        branch.cursor = first
        branch.count = 0
        clear_seen(branch)


@kernel
def _next_step(game: Game, frame: Frame) -> None:
    step = game.rules.steps[frame.cursor]
    if step.times > 1:
        frame.number = frame.count
        frame.has_number = True
    elif Subject.PICK <= step.subject <= Subject.ALL and step.verb != Verb.PICK:
        frame.number = frame.number if frame.has_number else count_seen(frame)
    frame.cursor += 1
    frame.count = 0
    if game.rules.steps[frame.cursor].subject != Subject.EACH:
        clear_seen(frame)
    if game.rules.steps[frame.cursor].verb == Verb.END:
        pop(game)


@kernel
def answer_script(game: Game, frame: Frame, action: Action) -> None:
    if frame.stage == Stage.OFFERED:
        pop(game)
        if action != PASS:
            use(game, frame.mechanism, frame.card, frame.other, frame.side)
        return
    step = game.rules.steps[frame.cursor]
    if action == PASS:
        _leave_step(game, frame, step, True)
        return
    pay(game, chooser_of(frame, step), step_price(game, frame, step, card_of(action)))
    if is_second(game) and step.spend:
        add_counters(game, frame.card, 0, -step.spend)
    picked, earlier, number = frame.picked, frame.earlier, frame.number
    _remember(game, frame, step, action)
    # The work that follows may take this frame's place, so it reads a copy. Leaving the stack
    # before the last step's work starts keeps a chain of Furies shallow.
    copy_frame(game.acting, frame)
    # Only its `then` sees what one round of a step chose: later rounds read what the first did.
    if step.subject != Subject.PICK and step.verb != Verb.PICK and frame.centre:
        frame.picked, frame.earlier = picked, earlier
    if step.times > 1:
        frame.number = number
    if frame.count >= step.times:
        _next_step(game, frame)
    if is_second(game) and step.times > 1 and not step.together:
        collect(game)  # N64
    _branch(game, step.then)
    _perform(game, game.acting, step, action)


@kernel
def _remember(game: Game, frame: Frame, step: Step, action: Action) -> None:
    card = card_of(action)
    if frame.count == 0:
        frame.centre = frame.picked
        if step.is_fixed:
            _fix_cards(game, frame, step)
    frame.count += 1
    if card and (Subject.EACH <= step.subject <= Subject.ALL or step.verb == Verb.PICK):
        is_a_choice = step.subject == Subject.PICK or not frame.centre
        frame.earlier = frame.picked if is_a_choice else frame.centre
        frame.picked = card
    if step.subject == Subject.EACH:
        unmark_seen(frame, card)
    elif card:
        is_series = kind_of(action) == Kind.ATTACK and step.targets != 0
        mark_seen(frame, target_of(game, action) if is_series else card)
    if step.up_to:
        frame.number = number_of(action)
        frame.has_number = True
    elif step.verb == Verb.SPEND_COUNTERS and step.amount.base == UNLIMITED:
        frame.number = game.counters[card][step.counter]
        frame.has_number = True
    if step.verb == Verb.SACRIFICE:
        frame.allowance += step.amount.base


@slow_kernel
def _fix_cards(game: Game, frame: Frame, step: Step) -> None:
    """A wound deals with all of them at once."""
    clear_due(frame)
    squares, grounds = described(game, frame, step)
    for square in each_bit(squares | grounds):
        topmost, ground = cards_on(game, square)
        for card, named in ((topmost, squares), (ground, grounds)):
            if contains(named, square):
                mark_due(frame, card)
                if step.verb == Verb.WOUND:
                    mark_seen(frame, card)


@kernel
def _perform(game: Game, frame: Frame, step: Step, action: Action) -> None:
    card = card_of(action)
    verb = step.verb
    amount = argument_of(action)
    if not step.up_to:
        amount = step_amount(game, frame, step)
    if is_watching(game):
        watch_step(game, frame, Got.WORKED if _has_effect(game, step, card, amount) else Got.USED)
    if kind_of(action) == Kind.USE:
        use(game, argument_of(action), card, NO_CARD, frame.side)
        top_frame(game).allowance = summon_discount(frame, step)
    elif verb >= Verb.CONTROL:
        perform_change(game, frame, card, amount)
    elif verb >= Verb.PLACE:
        perform_on_field(game, frame, step, action)
    elif verb >= Verb.SEND:
        perform_on_piles(game, frame, step, card, amount)
    elif verb >= Verb.WOUND:
        perform_harm(game, frame, step, card, amount)
    elif verb >= Verb.REROLL:
        perform_on_dice(game, frame, step, argument_of(action))
    elif verb == Verb.CHOOSE:
        _branch(game, game.rules.steps[step.options + argument_of(action) - 1].then)
    elif verb == Verb.CANCEL:
        _cancel(game, card)


@kernel
def _has_effect(game: Game, step: Step, card: Card, amount: int) -> bool:
    if step.verb == Verb.HEAL:
        return min(amount, game.pieces[card].wounds) > 0
    if step.verb == Verb.WOUND and step.subject == Subject.ALL:
        return amount > 0 and count_seen(game.acting) > 0
    return amount > 0 if _NEEDING_AN_AMOUNT >> step.verb & 1 else step.verb >= Verb.PAY


@kernel
def _cancel(game: Game, event: Card) -> None:
    for depth in range(game.depth):
        frame = game.frames[depth]
        if frame.operation == Operation.SCRIPT and frame.card == event:
            frame.stage = Stage.CANCELLED
