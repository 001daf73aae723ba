"""Logistic regression for choices among several candidates, or none of them."""

from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Choices:
    """A candidate's log10 odds against "none" are its terms times the weights, plus its offset."""

    terms: Floats
    """(choices, candidates, weights)"""
    offsets: Floats
    """(choices, candidates); minus infinity where a choice has fewer candidates."""
    right: Integers
    """The right candidate, or -1 for none."""
    counts: Floats
    """How many independent observations each choice is worth."""


def shares(log10_odds: Floats) -> Floats:
    """Each candidate's probability, along the last axis. The rest is for none of them."""
    logs = np.log(10) * log10_odds
    return np.asarray(np.exp(logs - np.logaddexp.reduce(logs, axis=-1, keepdims=True, initial=0)))


def fit_weights(choices: Choices, prior: Floats, spread: float) -> Floats:
    """The most probable weights, if each was expected within about `spread` of `prior`."""
    from scipy.optimize import minimize

    terms, right = choices.terms, choices.right
    chosen = right[:, None] == np.arange(terms.shape[1])

    def cost(weights: Floats) -> tuple[float, Floats]:
        logs = np.log(10) * (terms @ weights + choices.offsets)
        totals = np.logaddexp.reduce(logs, axis=1, initial=0)
        surprise = totals - np.sum(logs, axis=1, where=chosen)
        errors = (np.exp(logs - totals[:, None]) - chosen) * choices.counts[:, None]
        drift = (weights - prior) / spread
        slope = np.log(10) * np.tensordot(errors, terms, 2) + drift / spread
        return float(surprise @ choices.counts + drift @ drift / 2), slope

    return np.asarray(minimize(cost, prior, jac=True, method="BFGS").x)
