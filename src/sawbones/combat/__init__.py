"""Creatures, attacks and morale."""
