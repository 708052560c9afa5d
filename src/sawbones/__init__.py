"""Sawbones: what happens at 0 hit points. See docs/python.md."""
