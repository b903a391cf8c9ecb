"""Summons what it can, attacks the foe nearest its own edge, and builds magic from the rest."""


def choose(view, actions):
    attacks = [a for a in actions if a.kind == "attack" and not a.target.is_mine]
    if attacks:
        return min(attacks, key=lambda attack: attack.square.my_row)
    summons = [a for a in actions if a.kind == "summon" and a.square.card is None]
    if summons:
        return max(summons, key=lambda summon: summon.card.cost)
    if view.foe.units:
        nearest = view.foe.units[0].square
        for move in (a for a in actions if a.kind == "move"):
            if move.square.distance_to(nearest) == 1:
                return move
    builds = [a for a in actions if a.kind == "build" and not a.card.is_unit]
    if builds:
        return builds[int(view.random() * len(builds))]
    return actions[0]  # pass, wherever that is legal
