"""The campaign: its commands, its events, its file and its views."""

from sawbones.campaign.campaign import Campaign, Result

__all__ = ["Campaign", "Result"]
