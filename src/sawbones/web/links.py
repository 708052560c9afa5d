"""The keys in the referee's and the players' links.

They are kept in the user's data folder and never in a campaign, so they last over a restart and do not travel with a
copy. Each campaign has its own players' key. The referee, who can open any campaign, has one key for them all.
"""

import re
import secrets

from sawbones import files

_FOLDER, _REFEREE = "links", "referee"


def same(given: str | None, key: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), key.encode())


def _saved(owner: str) -> str:
    key = files.recall(f"{_FOLDER}/{owner}")
    return key if re.fullmatch(r"[\w-]{22}", key, re.ASCII) else ""


class Keys:
    def __init__(self) -> None:
        self._known: dict[str, str] = {}

    def referee(self) -> str:
        return self._key(_REFEREE)

    def players(self, campaign_id: str) -> str:
        return self._key(campaign_id)

    def renew_referee(self) -> None:
        self._renew(_REFEREE)

    def renew_players(self, campaign_id: str) -> None:
        self._renew(campaign_id)

    def is_for_players(self, given: str) -> bool:
        """Of any campaign, open or not."""
        owners = {path.name for path in (files.data_folder() / _FOLDER).glob("[0-9a-f]*")}
        return bool(given) and any(same(given, _saved(owner)) for owner in owners)

    def _key(self, owner: str) -> str:
        if owner not in self._known:
            key = self._known.setdefault(owner, _saved(owner) or secrets.token_urlsafe(16))
            files.remember(f"{_FOLDER}/{owner}", key)
        return self._known[owner]

    def _renew(self, owner: str) -> None:
        # A refusal here must reach the referee, or the old link would come back at the next start.
        key = secrets.token_urlsafe(16)
        folder = files.data_folder() / _FOLDER
        files.make_folder(folder)
        files.write(folder / owner, key, 0o600)
        self._known[owner] = key
