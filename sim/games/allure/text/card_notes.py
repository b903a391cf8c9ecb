"""What a card or a unit in a scene says: a note for each keyword, ability and held card."""

import functools
from collections.abc import Iterator
from dataclasses import replace

from sim.cardkit.prose import (
    changed_notes,
    counted,
    differences,
    former_text,
    sentence,
    series,
    spaced,
)
from sim.contract.game import Setup
from sim.contract.scenes import Note
from sim.games.allure.cards.facts import STRUCTURES, Card
from sim.games.allure.cards.pool import built_in
from sim.games.allure.engine.state import HERO, Game, Side, Unit
from sim.games.allure.setups import cards_of
from sim.games.allure.text.words import (
    ability_text,
    gift_name,
    is_idle,
    keyword_name,
    keyword_notes,
    meaning_of,
)
from sim.games.allure.vocabulary import FIRST_COUNTER, FIRST_KEYWORD, STATS, Stat, Type


def shorthand(card: Card) -> str:
    """Its abilities as a card file writes them."""
    abilities = (
        replace(ability, effects=tuple(each for each in ability.effects if not is_idle(each)))
        for ability in card.abilities
    )
    return "; ".join(str(each) + "nothing" * (not each.effects) for each in abilities)


def keywords_of(card: Card) -> tuple[str, ...]:
    return tuple(str(keyword) for keyword in card.keywords if not is_idle(keyword))


class CardNotes:
    def __init__(self, setup: Setup) -> None:
        self._cards = [cards_of(setup, side) for side in range(2)]
        self._pool, self._rules = setup.variant.cards, setup.record.rules
        self._own = functools.cache(self._own_notes)

    def of_card(self, side: Side, number: int) -> tuple[Note, ...]:
        """One that is not on the map."""
        keywords = keyword_notes(self._cards[side][number].keywords, self._rules)
        return tuple(dict.fromkeys([*keywords, *self._own(side, number)]))

    def of_unit(self, game: Game, unit: Unit) -> tuple[Note, ...]:
        notes = [*self._keywords(game, unit), *self._own(unit.side, unit.card)]
        held = game.players[unit.side].held
        for place in range(held.size if unit.card == HERO else 0):
            card = self._cards[unit.side][held.cards[place]]
            said = self._own(unit.side, held.cards[place])
            text = " ".join(n.text if n.title == card.name else ": ".join(n) for n in said)
            notes.append(Note(f"{card.name} (held {card.type.name.lower()})", text))
        return tuple(dict.fromkeys(notes))

    def _keywords(self, game: Game, unit: Unit) -> Iterator[Note]:
        """As they stand, and what abilities have done to its numbers."""
        printed = game.kingdoms[unit.side].cards[unit.card].stats
        for stat in map(Stat, range(STATS)):
            now = unit.now[stat]
            layers = {"for this round": unit.brief[stat], "for good": unit.lasting[stat]}
            gifts = series(f"{n:+} {span}" for span, n in layers.items() if n)
            if stat < FIRST_KEYWORD:
                if gifts:
                    yield Note(sentence(keyword_name(stat, now))[:-1], f"That includes {gifts}.")
            elif now:
                title = keyword_name(stat, now) + " (this round)" * (unit.brief[stat] > 0)
                yield Note(title, meaning_of(stat, now, self._rules))
            elif printed[stat] and stat < FIRST_COUNTER:
                yield Note(f"{keyword_name(stat, printed[stat])} (lost)", "It does not work now.")

    def _own_notes(self, side: Side, number: int) -> list[Note]:
        """What is true of it wherever it is, but for the meanings of its own keywords."""
        card = self._cards[side][number]
        notes = [Note(card.name, self._role(card))] * bool(self._role(card))
        notes += [Note(ability.name, ability_text(ability)) for ability in card.abilities]
        for ability in card.abilities:
            notes += keyword_notes(ability.effects, self._rules)
            tokens = [effect.token for effect in ability.effects]
            notes += [_token(other) for other in self._cards[side] if other.name in tokens]
        return [*notes, *self._changes(card)]

    def _role(self, card: Card) -> str:
        if card.name == STRUCTURES[0]:
            towers = self._rules.fountain_needs_towers_down
            shelter = f"It cannot be harmed until its side has lost {counted(towers, 'tower')}."
            return spaced(
                "Its side loses if it dies. A round ends once both Fountains are exhausted.",
                shelter * bool(towers),
            )
        if card.type == Type.STRUCTURE:
            return "It acts like a unit, but is never moved or healed."
        if card.is_one_off:
            return "It goes to the graveyard once it is bought."
        gifts = series(gift_name(each) for each in card.keywords if not is_idle(each))
        if not card.is_held or not gifts:
            return ""
        is_ranged = any(keyword.stat == Stat.RANGE for keyword in card.keywords)
        return f"The hero has {gifts} while it holds this." + " A melee hero stays so." * is_ranged

    def _changes(self, card: Card) -> tuple[Note, ...]:
        pools = (pool.cards for pool in (built_in(), self._pool) if card.name in pool.cards)
        printed = next((cards.find(card.name) for cards in pools), card)
        changes = differences(_stats(printed), _stats(card))
        if (text := shorthand(printed)) != shorthand(card):
            changes.append(former_text(text))
        return changed_notes(changes)


def _token(card: Card) -> Note:
    numbers = [f"{part} {getattr(card, part)}" for part in card.numbers if getattr(card, part)]
    return Note(f"{card.name} token", sentence(", ".join([*numbers, *keywords_of(card)])))


def _stats(card: Card) -> dict[str, object]:
    numbers = {part: getattr(card, part) for part in card.numbers}
    return {
        "type": card.type.name.lower(),
        **numbers,
        "keywords": series(keywords_of(card)) or "none",
    }
