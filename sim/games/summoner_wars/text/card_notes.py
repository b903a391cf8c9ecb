"""What a card in a scene says: its own rule, and a note for all else that bears on it."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from sim.core.primitives import each_bit
from sim.core.prose import counted, spaced
from sim.core.scenes import Note
from sim.games.summoner_wars.abilities.assembly import Assembler
from sim.games.summoner_wars.abilities.lasting import reaches, reaches_side
from sim.games.summoner_wars.abilities.numbers import parts_of
from sim.games.summoner_wars.abilities.schema import Ability, Mechanism, Step
from sim.games.summoner_wars.abilities.traits import auras_cast
from sim.games.summoner_wars.abilities.vocabulary import Rank, Until
from sim.games.summoner_wars.engine.state import HORDE, Card, Effect, Mark, Pile, Rules, Side
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.drawing import cards_with
from sim.games.summoner_wars.wording.deeds import UNTIL
from sim.games.summoner_wars.wording.faces import (
    RULES,
    Face,
    changed_names,
    face_of,
    notes_on_mentions,
)
from sim.games.summoner_wars.wording.reading import sentences
from sim.games.summoner_wars.wording.voice import Voice

_MUTATION = Note(
    "Mutation",
    "It is summoned onto a friendly common of its faction, needs no wall, and counts as a common. "
    "The unit keeps its wounds, and has this card's numbers and ability in place of its own.",
)
_NO_WALL = Note("Not playable", "created_walls is off, so it can only be built as magic.")
_BENEATH = "It goes with this card if that is destroyed. Its own rule does nothing there."
_IDLE = "This card cannot use it for now."
_BORROWED = Note("Borrowed", "It goes back to the other side at the end of this turn.")
_SILENCED = Note("Ability lost", "Its own ability does not work for now.")


class CardNotes:
    def __init__(self, table: Table) -> None:
        self._table, self._game = table, table.game
        self._mechanisms: dict[int, Mechanism] = {}  # by their bits in the record
        self._gifts: dict[Card, dict[int, Step]] = {}  # each card's steps, by the bits they give
        self._number_mechanisms()
        self._changed = changed_names(table.cards.values())
        self.face = functools.cache(self._face)
        self._aura = functools.cache(self._aura_note)
        self._gift = functools.cache(self._gift_text)

    def _number_mechanisms(self) -> None:
        """The same cards in the same order get the bits that they have in the game."""
        assembler = Assembler(Rules())
        for card, facts in self._table.cards.items():
            assembler.add(facts.mechanisms, "")
            parts = parts_of(facts.mechanisms)
            steps = [part for part in parts if isinstance(part, Step) and part.gives]
            self._gifts[card] = {assembler.add(s.gives, "", not s.ability): s for s in steps}
            lists = [(facts.mechanisms, False), *((s.gives, not s.ability) for s in steps)]
            for ability, is_effect in lists:
                for mechanism in ability:
                    bit = assembler.add((mechanism,), "", is_effect).bit_length() - 1
                    self._mechanisms[bit] = mechanism

    def _face(self, card: Card, side: Side) -> Face:
        """As that side plays it. Its rule starts with the name of its ability."""
        facts, rules = self._table.cards[card], self._game.rules
        for_horde = side == rules.automaton == HORDE
        face = face_of(facts, for_horde, {knob: getattr(rules, knob) for knob in RULES})
        notes = face.notes + notes_on_mentions(facts, face, self._changed)
        notes += (_MUTATION,) * (facts.rank == "mutation")
        notes += (_NO_WALL,) * (facts.wall and self._game.printed[card].rank != Rank.WALL)
        return Face(": ".join(filter(None, [facts.ability, face.rule])), notes)

    def in_play(self, card: Card) -> Iterator[Note]:
        """For a card on the board, beyond those of its face and of auras."""
        game, piece = self._game, self._game.pieces[card]
        if game.printed[card].abilities & ~piece.abilities:
            yield _SILENCED
        if piece.boost:
            more = f"It attacks with {counted(piece.boost, 'more die')} {UNTIL['turn']}."
            yield Note(f"{piece.boost:+} attack", more)
        if piece.copies:
            yield self._about(piece.copies, "copied for this turn", piece.side)
        for event in cards_with(game, card, Pile.ATTACHED):
            yield self._about(event, "attached", game.pieces[event].side)
        alike = Counter(
            self._about(each, "beneath", game.printed[each].owner, _BENEATH)
            for each in cards_with(game, card, Pile.BENEATH)
        )
        yield from (n._replace(title=f"{k}x " * (k > 1) + n.title) for n, k in alike.items())
        if piece.ground:
            yield self._about(piece.ground, "it stands on one", game.pieces[piece.ground].side)
        yield from [_BORROWED] * bool(piece.marks & Mark.BORROWED)
        yield from (self._given(effect, card) for effect in self._effects_on(card))
        if card == game.rules.summoners[piece.side]:
            effects = (game.effects[place] for place in range(game.effect_count))
            yield from (self._given(e, card) for e in effects if reaches_side(game, e, piece.side))

    def gifts_on(self, card: Card) -> list[str]:
        """The names of what has been given to it."""
        return list(dict.fromkeys(map(self._name_of, self._effects_on(card))))

    def _about(self, card: Card, how: str, side: Side, remark: str = "") -> Note:
        rule, notes = self.face(card, side)
        text = spaced(remark, rule, *(f"{n.title}: {n.text}" for n in notes if n != _MUTATION))
        return Note(f"{self._table.name_of(card)} ({how})", text)

    def _effects_on(self, card: Card) -> list[Effect]:
        """What an attached event gives is told with the event."""
        game = self._game
        effects = (game.effects[place] for place in range(game.effect_count))
        return [e for e in effects if e.until != Until.DETACHED and reaches(game, e, card)]

    def _step_of(self, effect: Effect) -> Step:
        """Its source's own, unless that had the ability from another card."""
        gives = self._game.rules.steps[effect.step].gives
        owners = (self._gifts[effect.source], *self._gifts.values())
        return next(steps[gives] for steps in owners if gives in steps)

    def _name_of(self, effect: Effect) -> str:
        source = self._table.cards[effect.source]
        return self._step_of(effect).ability or source.ability or source.name

    def _given(self, effect: Effect, card: Card) -> Note:
        step, source = self._step_of(effect), self._table.name_of(effect.source)
        name, until = self._name_of(effect), Until(effect.until).name.lower()
        lasts = UNTIL[until].replace("your", f"the {self._table.side_name(effect.side)}'s")
        is_for_a_side = step.card.endswith("_side")
        details = [f"from {source}"] * (name != source) + ["on its whole side"] * is_for_a_side
        times = f"It counts {effect.times} times." * (effect.times > 1 and not step.ability)
        game, piece = self._game, self._game.pieces[card]
        working = game.rules.steps[effect.step].gives & piece.abilities
        idle = "" if is_for_a_side or working & game.rules.usable[piece.side] else _IDLE
        text = spaced(self._gift(step.gives, effect.source), times, idle)
        return Note(f"{name} ({', '.join([*details, lasts])})", text)

    def auras(self, cards: Sequence[Card]) -> dict[Card, list[Note]]:
        """What these cards, which are all on the board, cast on each other."""
        game = self._game
        found: dict[Card, list[Note]] = {card: [] for card in cards}
        for caster in cards:
            own = (self._mechanisms[bit] for bit in each_bit(game.pieces[caster].abilities))
            for hook, card in product({each.hook for each in own if each.aura}, cards):
                cast = auras_cast(game, caster, hook, card) if card != caster else 0
                found[card] += [self._aura(caster, bit) for bit in each_bit(cast)]
        return found

    def _aura_note(self, caster: Card, bit: int) -> Note:
        trait = self._mechanisms[bit].model_copy(update={"aura": None, "used_by": None})
        title = f"{self._table.ability_of(caster, bit)} (from {self._table.name_of(caster)})"
        return Note(title, self._gift((trait,), caster))

    def _gift_text(self, ability: Ability, source: Card) -> str:
        return sentences(ability, Voice("this card", self._table.cards[source].faction))
