"""A model finds its rows by name."""

import numpy as np
from coin_encoder import CoinEncoder, opinion
from coins import COIN

from sim.ai.learned.models import Model, at_least, identity_of, read_model, write_model

SETUP = COIN.set_up(COIN.variant(None, {"reward": 1}), "Player")


def scores(model):
    agent, _ = opinion(model, SETUP)
    return [*agent.scores[:2], agent.log_odds]


def test_rows_in_another_order_and_rows_of_unknown_words_change_nothing(tmp_path):
    named = Model(CoinEncoder()).named_rows() | {"pays": np.ones(64)}
    named = {name: row.astype(np.float16) for name, row in named.items()}
    shuffled = {"a later word": np.ones(64)} | dict(reversed(named.items()))
    write_model(tmp_path / "a.npz", Model(CoinEncoder(), shuffled))
    assert scores(read_model(tmp_path / "a.npz", CoinEncoder())) == scores(
        Model(CoinEncoder(), named)
    )


def test_a_trait_that_it_never_met_counts_for_nothing():
    named = Model(CoinEncoder()).named_rows()
    blank, known = (Model(CoinEncoder(), named | {"pays": np.full(64, n)}) for n in (0.0, 1.0))
    assert scores(Model(CoinEncoder(), named)) == scores(blank) != scores(known)


def test_a_larger_number_has_all_the_traits_of_a_smaller():
    assert at_least("life", 2, 3) == {"life>=1": 1, "life>=2": 1}
    assert at_least("life", 6, 3) == {"life>=1": 1, "life>=2": 1, "life>=3": 1, "life>3": 1}


def test_an_identity_goes_by_the_words_and_not_by_their_amounts():
    assert identity_of({"wound": 1, "roll": 3}) == identity_of({"roll": 5, "wound": 2})
    assert identity_of({"wound": 1}) != identity_of({"heal": 1})
