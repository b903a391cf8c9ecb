"""A built-in faction under another name."""

import csv

from commands import talus

from sim.formats.files import inline_toml
from sim.games.summoner_wars.catalog import built_in


def copied(tmp_path, game, faction, name="Dusk Folk"):
    """The faction's rows of the exported sheet, under the new faction."""
    header, *rows = csv.reader(talus("cards", "export", "--game", game).stdout.splitlines())
    place = header.index("faction") if "faction" in header else 0
    own = [[cell.replace(faction, name) for cell in row] for row in rows if row[place] == faction]
    with (tmp_path / "copy.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, *own])
    deck = built_in().factions.find(faction).deck.model_dump(mode="json", exclude_defaults=True)
    keys = ("summoner", "champions", "commons", "events", "mutations", "side_pile", "setup")
    lines = (f"{key} = {inline_toml(deck[key])}" for key in keys if deck.get(key))
    (tmp_path / "deck.toml").write_text("\n".join([f'faction = "{name}"', "[deck]", *lines]))
    return [tmp_path / "copy.csv", tmp_path / "deck.toml"]
