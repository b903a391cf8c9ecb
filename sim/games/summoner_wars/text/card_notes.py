"""What a card in a scene says: its own rule, and a note for all else that bears on it."""

import functools
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from sim.cardkit.prose import counted, spaced
from sim.contract.scenes import Note
from sim.games.summoner_wars.abilities.effects import reaches, reaches_side
from sim.games.summoner_wars.abilities.schema import Ability
from sim.games.summoner_wars.abilities.traits import auras_cast
from sim.games.summoner_wars.abilities.vocabulary import Rank, Until, Verb
from sim.games.summoner_wars.engine.state import Card, Effect, Mark, Pile, Side
from sim.games.summoner_wars.table import Gift, Table
from sim.games.summoner_wars.text.board_text import cards_in, cards_with
from sim.games.summoner_wars.wording.ability_text import User, sentences
from sim.games.summoner_wars.wording.deeds import UNTIL, lasting
from sim.games.summoner_wars.wording.faces import Face, face_of
from sim.games.summoner_wars.wording.voice import Voice
from sim.kernel.primitives import each_bit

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
        self._table, self._game, self._ledger = table, table.game, table.ledger
        self.face = functools.cache(self._face)
        self._words = functools.cache(self._words_for)

    def _face(self, card: Card, side: Side) -> Face:
        """As that side plays it. Its rule starts with the name of its ability."""
        facts, rules = self._table.cards[card], self._game.rules
        horde: User = "eager horde" if rules.horde_optional_abilities else "horde"
        face = face_of(facts, horde if side == rules.automaton else "player")
        notes = face.notes
        notes += (_MUTATION,) * (facts.rank == "mutation")
        notes += (_NO_WALL,) * (facts.wall and self._game.printed[card].rank != Rank.WALL)
        title = "" if facts.is_second else facts.ability  # there the rule names each
        return Face(": ".join(filter(None, [title, face.rule])), notes)

    def in_play(self, card: Card) -> Iterator[Note]:
        """For a card on the board, beyond those of its face and of auras."""
        game, piece = self._game, self._game.pieces[card]
        if game.printed[card].abilities & ~piece.abilities:
            yield _SILENCED
        if piece.boost:
            more = f"It attacks with {counted(piece.boost, 'more die')} {UNTIL['turn']}."
            yield Note(f"{piece.boost:+} attack", more)
        if piece.extra_life:
            life = game.printed[card].life
            yield Note(f"{piece.extra_life:+} life", f"Its printed life is {life}.")
        if piece.copies:
            yield self._about(piece.copies, "copied for this turn", piece.side)
        for event in cards_with(game, card, Pile.ATTACHED):
            title, text = self._about(event, "attached", game.pieces[event].side)
            yield Note(title, spaced(text, self._hordes_answer(event, piece.side)))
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

    def borne_on(self, cards: Collection[Card]) -> set[Card]:
        """Those whose notes may depend on an effect, or on a card that they hold or stand on."""
        game = self._game
        held = cards_in(game, Pile.ATTACHED) + cards_in(game, Pile.BENEATH)
        found = {game.pieces[card].host for card in held}
        found.update(card for card in cards if game.pieces[card].ground)
        if game.effect_count:
            found.update(game.rules.summoners, filter(self._effects_on, cards))
        return found

    def gifts_on(self, card: Card) -> list[str]:
        """The names of what has been given to it."""
        return list(dict.fromkeys(map(self._name_of, self._effects_on(card))))

    def _about(self, card: Card, how: str, side: Side, remark: str = "") -> Note:
        rule, notes = self.face(card, side)
        text = spaced(remark, rule, *(f"{n.title}: {n.text}" for n in notes if n != _MUTATION))
        return Note(f"{self._table.name_of(card)} ({how})", text)

    def _hordes_answer(self, event: Card, host_side: Side) -> str:
        """S29."""
        rules = self._game.rules
        has_price = any(each.is_pay_off for each in self._table.cards[event].mechanisms)
        if host_side != rules.automaton or not has_price:
            return ""
        is_paid = self._game.printed[event].abilities & rules.pay_offs
        return "The horde pays it off as soon as it can." if is_paid else "The horde leaves it on."

    def _effects_on(self, card: Card) -> list[Effect]:
        """What an attached event gives is told with the event."""
        game = self._game
        effects = (game.effects[place] for place in range(game.effect_count))
        given = (each for each in effects if game.rules.steps[each.step].verb == Verb.GRANT)
        return [effect for effect in given if reaches(game, effect, card)]

    def _gift_of(self, effect: Effect) -> Gift:
        """Its source's own, unless that had the ability from another card."""
        gives, gifts = self._game.rules.steps[effect.step].gives, self._ledger.gifts
        owners = (gifts.get(self._table.cards[effect.source].full_name, {}), *gifts.values())
        return next(own[gives] for own in owners if gives in own)

    def _name_of(self, effect: Effect) -> str:
        source = self._table.cards[effect.source]
        if source.is_second:
            return self._ledger.steps[effect.step].ability or source.name
        return self._gift_of(effect).ability or source.ability or source.name

    def _given(self, effect: Effect, card: Card) -> Note:
        game, piece = self._game, self._game.pieces[card]
        gift, source = self._gift_of(effect), self._table.name_of(effect.source)
        name, until = self._name_of(effect), Until(effect.until).name.lower()
        until = "active" if effect.until == Until.DETACHED else until
        lasts = lasting(until, effect.turns).replace(
            "your", f"the {self._table.side_name(effect.side)}'s"
        )
        is_for_a_side = reaches_side(game, effect, piece.side)
        details = [f"from {source}"] * (name != source) + ["on its whole side"] * is_for_a_side
        times = f"It counts {effect.times} times." * (effect.times > 1 and not gift.ability)
        gives = game.rules.steps[effect.step].gives | effect.lent
        lent = dict.fromkeys(self._ledger.mechanisms[bit] for bit in each_bit(effect.lent))
        working = gives & piece.abilities
        idle = (
            "" if is_for_a_side or not gives or working & game.rules.usable[piece.side] else _IDLE
        )
        text = (
            spaced(self._words((*gift.mechanisms, *lent), effect.source), times, idle)
            or "A marker."
        )
        return Note(f"{name} ({', '.join([*details, lasts])})", text)

    def auras(self, cards: Sequence[Card]) -> dict[Card, list[Note]]:
        """What these cards, which are all on the board, cast on each other."""
        game = self._game
        found: dict[Card, list[Note]] = {card: [] for card in cards}
        for caster in (*cards, *cards_in(game, Pile.ACTIVE)):
            own = (self._ledger.mechanisms[bit] for bit in each_bit(game.pieces[caster].abilities))
            for hook, card in product({each.hook for each in own if each.aura}, cards):
                cast = auras_cast(game, caster, hook, card) if card != caster else 0
                found[card] += [self._aura(caster, bit) for bit in each_bit(cast)]
        return found

    def _aura(self, caster: Card, bit: int) -> Note:
        trait = self._ledger.mechanisms[bit].model_copy(
            update={"aura": None, "used_by": None, "shared": False, "ability": ""}
        )
        title = f"{self._table.ability_of(caster, bit)} (from {self._table.name_of(caster)})"
        return Note(title, self._words((trait,), caster))

    def _words_for(self, ability: Ability, source: Card) -> str:
        """What both sides obey needs no word on that."""
        facts = self._table.cards[source]
        plain = (
            m.model_copy(update={"used_by": None}) if m.used_by == "both" else m for m in ability
        )
        return sentences(tuple(plain), Voice("this card", facts.faction, is_second=facts.is_second))
