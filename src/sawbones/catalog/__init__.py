"""Stat lines, the bestiary and random tables."""
