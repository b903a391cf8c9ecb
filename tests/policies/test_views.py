"""B20: a user's policy, plain or jitted, sees what its player may and nothing else."""

import ctypes
import gc
import itertools
import random
import re
from dataclasses import replace
from pathlib import Path
from types import FunctionType, ModuleType

import pytest
from duels import Bout
from games import FACTIONS, Table
from hidden_cards import with_another_future, with_another_hand
from numba import njit, objmode
from watching import SEEN, assert_blind, watcher

from sim import allure, eternal, summoner_wars
from sim.ai.players import find_player
from sim.batch.game_loop import Match
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.decks.random_decks import random_deck
from sim.games.summoner_wars.engine.state import Game, Pile
from sim.games.summoner_wars.text.board_text import cards_in
from sim.games.summoner_wars.text.notation import phrase_of
from sim.kernel.observation import Observation
from sim.kernel.things import fields_of, methods_of
from sim.kernel.user_code.functions import as_plain_python


@pytest.mark.parametrize("faction", FACTIONS)
def test_the_python_view_is_the_same_whatever_is_hidden(faction):
    knobs = {"starting_magic": 6}
    assert_blind(Table(faction, watcher, knobs), with_another_future, 40)
    assert_blind(Bout(faction, "Cloaks", watcher, knobs), with_another_hand, 70)


@pytest.mark.parametrize("card", ["Kalal", "Owl Familiar", "The Seer", "Holleas", "Kalu"])
def test_abilities_that_look_into_a_pile_show_nothing_more(card):
    facts = built_in().find_card(card)
    deck = random_deck(facts.faction, random.Random(0), [facts])
    assert_blind(Bout(deck, deck, watcher, {"starting_magic": 12}), with_another_hand, 200)


@pytest.mark.parametrize("faction", FACTIONS)
def test_all_the_memory_that_a_jitted_policy_gets_is_the_same_whatever_is_hidden(faction):
    knobs, chance = {"starting_magic": 6, "turn_limit": 12}, random.Random(0)
    for playing, with_other_secrets in (
        (Table(faction, "novice", knobs), with_another_future),
        (Bout(faction, "Cloaks", "novice", knobs), with_another_hand),
    ):
        setup, policy = playing.match.setup, playing.match.player.policy
        choose, step = policy.ready_to_choose(Game), playing.match.seatings[0].step
        while not playing.game.outcome:
            side = setup.other_side() if playing.game.seat else setup
            sights = [policy.memory(side, {}) for _ in range(2)]
            choose(playing.game, sights[0], step)
            choose(with_other_secrets(playing.game, chance), sights[1], step)
            assert bytes(sights[0]) == bytes(sights[1])
            playing.step()


def test_the_python_view_keeps_no_record_of_the_game():
    table = Table(policy=watcher)
    table.play_until(2)
    found = {}
    pending = [SEEN.pop()]
    while pending:
        value = pending.pop()
        if id(value) not in found and not isinstance(value, (type, ModuleType)):
            found[id(value)] = value
            is_function = isinstance(value, FunctionType)
            pending += value.__closure__ or () if is_function else gc.get_referents(value)
    assert not any(isinstance(value, (Game, Observation)) for value in found.values())
    blobs = [bytes(value) for value in found.values() if isinstance(value, (bytes, bytearray))]
    assert len(blobs) >= 2
    for key in (table.game.dice_key, table.game.policy_key):
        assert not any(bytes(ctypes.c_int64(key)) in blob for blob in blobs)


@pytest.mark.parametrize("faction", FACTIONS)
def test_the_view_and_the_notation_tell_the_game_as_it_is(faction):
    bout = Bout(faction, "Swamp Orcs", watcher, {"starting_magic": 8, "turn_limit": 4})
    game = bout.game
    while not game.outcome:
        action = bout.choose(game)
        if game.action_count > 1:
            view, actions = SEEN.pop()
            for index in (1, len(actions) - 1):
                words = str(phrase_of(bout.table, game.actions[index]))
                assert (str(actions[index]), actions[index].kind) == (words, words.split()[0])
            for side, seat in ((view.me, game.seat), (view.foe, 1 - game.seat)):
                cards = [*side.units, *side.walls]
                told = (f"{c.square.name} {c.name} {c.life - c.life_left or ''}" for c in cards)
                assert ", ".join(sorted(map(str.strip, told))) == bout.board(seat)
                assert {card.is_mine for card in cards} == {side is view.me}
                assert [card.name for card in side.discard_pile] == bout.names(Pile.DISCARD, seat)
                assert side.hand_size == len(cards_in(game, Pile.HAND + seat))
            assert [card.name for card in view.me.hand] == bout.names(Pile.HAND, game.seat)
            assert [card.name for card in view.me.magic_pile] == bout.names(Pile.MAGIC, game.seat)
            assert all(unit.square.card is unit for unit in view.me.units)
            assert view.square_at(3, 2).name == "c2"
            assert view.square_at(3, 2).my_row == (7 if game.seat else 2)
        bout.step(action)


@njit
def tell(text):
    with objmode():
        SEEN.append(text)


@njit
def words_for(card):
    if not card:
        return "nobody"
    return card.name + card.kind + (card.square.name if card.square is not None else "")


@njit
def teller(view, actions):
    text = view.phase + view.step + words_for(view.asking) + words_for(view.foe.summoner)
    for card in view.me.hand:
        text += words_for(card) + ("!" if card == actions[-1].card else "")
    for action in actions:
        text += action.kind + words_for(action.target) + "?" * int(action.card in view.me.units)
    tell(text + "." * int(view.square_at(7, 1) is None) + "+" * int(9 * view.random()))
    return actions[int(view.random() * len(actions))]


def test_jitted_code_reads_what_python_reads():
    setup = SOLO.set_up(SOLO.variant(), "Cloaks")
    endings = itertools.cycle(["", "\u00e9", "\u5f71", "\U0001f3b2"])
    cards = {
        slot: card.model_copy(update={"name": card.name + next(endings)})
        for slot, card in setup.cards.items()
    }
    setup = replace(setup, cards=cards)
    told = []
    for function in (teller, as_plain_python(teller)):
        SEEN.clear()
        Match(setup, find_player(function, setup)).play(0, 0, 3)
        told.append(list(SEEN))
    assert told[0] == told[1]
    assert set("\u00e9\u5f71\U0001f3b2!?.") <= set("".join(told[0]))


MANUALS = {summoner_wars: "own-policies", eternal: "eternal", allure: "allure"}


@pytest.mark.parametrize(("module", "name"), [(m, name) for m in MANUALS for name in m.__all__])
def test_the_manual_has_every_public_name(module, name):
    manual = (Path(__file__).parents[2] / f"docs/{MANUALS[module]}.md").read_text()
    section = re.search(rf"(?ms)^###? {name}s?$(?!.*^### {name}$)(.*?)(^#|\Z)", manual)[1]
    thing = getattr(module, name)
    assert [n for n in [*fields_of(thing), *methods_of(thing)] if f"`{n}" not in section] == []
