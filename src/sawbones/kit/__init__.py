"""Seeded generators for a game with no books, dice or scenario. `generators.GENERATORS` lists them."""
