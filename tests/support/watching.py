"""Checks that what is hidden changes neither a policy's choices nor what a user's is shown."""

import random

from sim.kernel.things import Thing, fields_of

SEEN = []


def spelt_out(value, known):
    """Everything that can be reached from a value, with a thing's number where it comes again."""
    if isinstance(value, tuple):
        return [spelt_out(item, known) for item in value]
    if not isinstance(value, Thing):
        return value
    if value in known:
        return known[value]
    known[value] = len(known)
    return {name: spelt_out(getattr(value, name), known) for name in fields_of(type(value))}


def watcher(view, actions):
    """Plays at random, and keeps what it was shown."""
    SEEN.append((view, actions))
    return actions[int(view.random() * len(actions))]


def seen_by_python(playing, game):
    action = playing.choose(game)
    view, actions = SEEN.pop()
    return action, spelt_out((view, actions), {}), str(actions[len(actions) // 2]), view.random()


def assert_blind(playing, with_other_secrets, decisions):
    chance = random.Random(0)
    while not playing.game.outcome and playing.game.decisions < decisions:
        if playing.game.action_count == 1:
            playing.step()
            continue
        other = with_other_secrets(playing.game, chance)
        seen = seen_by_python(playing, playing.game)
        assert seen_by_python(playing, other) == seen
        playing.step(seen[0])


def decisions_changed(playing, with_other_secrets, choose=None, games=1):
    choose, chance, changed = choose or playing.choose, random.Random(0), 0
    for index in range(games):
        playing.deal(index)
        while not playing.game.outcome:
            if playing.game.action_count == 1:
                playing.step()
                continue
            other = with_other_secrets(playing.game, chance)
            action = choose(playing.game)
            changed += choose(other) != action
            playing.step(action)
    return changed
