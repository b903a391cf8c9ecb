"""Positions of the second edition, written briefly."""

import re

from inventions import write_toml

from sim.games.summoner_wars.second.game import SECOND

QUIET = {"inaction_damage": 0, "hand_size": 0}
_PILES = ("magic", "hand", "draw_pile", "discard")


def _entries(cards, side, corner):
    """`"c1 Tacullu, d4 Kalal 2 +1"`: a square, a card, its damage and its boosts.

    A side that lists no summoner gets Svara in its corner, who does nothing unasked.
    """
    form = r"(\w\d) (.+?)(?: (\d+))?(?: \+(\d+))?"
    parts = [re.fullmatch(form, each).groups() for each in cards.split(", ") if each]
    summoners = {card.name for card in SECOND.built_in().all_cards() if card.rank == "summoner"}
    parts += [(corner, "Svara", 0, 0)] * all(name not in summoners for _, name, _, _ in parts)
    return [
        {"square": at, "card": name, "side": side, "damage": int(hurt or 0), "boosts": int(n or 0)}
        for at, name, hurt, n in parts
    ]


def _listed(value):
    return [name for name in value.split(", ") if name] if isinstance(value, str) else value


def played(folder, first, second, actions="", knobs=None, attack="", ability="", **keys):
    """Piles of the second player start with `their_`. Unscripted dice show melee alone."""
    players = {
        side: {pile: _listed(keys.pop(prefix + pile)) for pile in _PILES if prefix + pile in keys}
        for side, prefix in (("first", ""), ("second", "their_"))
    }
    variant = SECOND.variant(None, QUIET | (knobs or {}), keys.pop("card_files", ()))
    dice = {"attack": attack.split() + ["m"] * 40, "ability": ability.split() + ["m"] * 10}
    board = _entries(first, "first", "a1") + _entries(second, "second", "f8")
    tables = {"board": board, "actions": _listed(actions), "dice": dice, **players, **keys}
    resolution = SECOND.resolve(write_toml(folder / "position.toml", tables), variant, 0)
    return _facts(resolution)


def _facts(resolution):
    """In the form in which a position is written. Svara is left out while nothing befalls her."""
    summary = resolution.summary
    facts = {"outcome": summary["outcome"], "text": "\n".join(resolution.lines)}
    for side, prefix in (("first", ""), ("second", "their_")):
        cards = (
            f"{e['square']} {e['card']} {e['damage'] or ''} {f'+{n}' if (n := e['boosts']) else ''}"
            for e in summary["board"]
            if e["side"] == side
        )
        shown = {" ".join(card.split()) for card in cards} - {"a1 Svara", "f8 Svara"}
        facts[side] = ", ".join(sorted(shown))
        for pile, held in summary[side].items():
            facts[prefix + pile] = held if pile == "magic" else ", ".join(sorted(held))
    return facts


def check(folder, position, expected):
    *args, keys = position if isinstance(position[-1], dict) else (*position, {})
    facts = played(folder, *args, **keys)
    assert {key: facts[key] for key in expected} == expected, facts["text"]
