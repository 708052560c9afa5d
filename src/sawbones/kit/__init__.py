"""Seeded generators for a game with no books, dice or scenario. `generators.GENERATORS` lists them.

Campaigns store what they make, so a field of a result is never renamed.
"""
