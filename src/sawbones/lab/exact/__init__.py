"""Exact odds: every face of every die, as an absorbing Markov chain."""
