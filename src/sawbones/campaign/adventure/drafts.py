"""Generating, rerolling and editing, before anything joins the game."""

import re
from collections.abc import Iterable
from typing import Any, cast

from pydantic import BaseModel

from sawbones import limits
from sawbones.campaign import kept_dungeons, kit_state
from sawbones.campaign.adventure import key_details
from sawbones.campaign.game import Game
from sawbones.campaign.kit_state import Draft, Meeting
from sawbones.campaign.play.play import Play
from sawbones.campaign.state import PARTY
from sawbones.campaign.town import roster
from sawbones.errors import Refusal
from sawbones.kit import dungeons, editing, generators
from sawbones.kit.dungeon_key import Dungeon
from sawbones.kit.kit import Kit, one_of
from sawbones.kit.rooms import Room
from sawbones.kit.villages import Village

PREPARED = "prepared"  # encounters that wait for their moment
KINDS = {name: each for name, each in generators.GENERATORS.items() if name != "prices"}
KINDS[PREPARED] = KINDS["encounter"]
ONE_AT_A_TIME = ("dungeon", "village")
_SEEDS = 1_000_000


def settings(text: str, names: Iterable[str]) -> tuple[str, dict[str, str]]:
    """The words before any "NAME=VALUE", and those values. Each runs on to the next name."""
    names = list(names)
    bare, *pairs = re.split(rf"(?i)(?:^| )({'|'.join(names)}) ?=", text)
    if stray := re.search(r"(\w+) ?=", bare):
        one_of(stray[1], names, "setting")
    return bare.strip(), {name.lower(): value.strip() for name, value in zip(pairs[::2], pairs[1::2], strict=True)}


def kind_named(word: str, *others: str) -> str:
    return one_of(word.lower().removesuffix("s"), [*KINDS, *others], "generator")


def model_of(kind: str) -> type[Draft[Any]]:
    return cast(type[Draft[Any]], Draft.__class_getitem__(KINDS[kind].model))


def find(game: Game, kind: str) -> Draft[Any] | None:
    return game.get(kit_state.DRAFTS + kind, model_of(kind))


def need(game: Game, kind: str) -> Draft[Any]:
    draft = find(game, kind)
    if draft is None:
        raise Refusal(
            f"There is nothing to choose from yet. First: {'prepare' if kind == PREPARED else f'generate {kind}'}"
        )
    return draft


def position(draft: Draft[Any], number: int | None) -> int:
    if not 1 <= (number or 0) <= len(draft.results) and (number is not None or len(draft.results) > 1):
        raise Refusal(f"Say which, with a number from 1 to {len(draft.results)}.")
    return (number or 1) - 1


def take(play: Play, kind: str, number: int | None) -> list[Any]:
    """One result out of the draft, or all of them."""
    draft = need(play, kind)
    taken = draft.results if number is None else [draft.results.pop(position(draft, number))]
    draft.seed = None
    if number is None or not draft.results:
        play.put(kit_state.DRAFTS + kind, None)
    return taken


def party_level(game: Game) -> int:
    levels = [each.block.level or 1 for each in game.creatures if each.side == PARTY and roster.is_playing(each)]
    return max(1, min(limits.DEEPEST_LEVEL, round(sum(levels) / max(1, len(levels)))))


def usual_options(game: Game, kind: str) -> dict[str, str]:
    """What suits the place the party is in, and the places it has heard of."""
    where = kit_state.whereabouts(game)
    village = game.get(kit_state.VILLAGE, Village)
    if KINDS[kind].name == "encounter":
        level = party_level(game) if where.terrain else where.level
        return {"level": str(level), "terrain": where.terrain, "table": kit_state.wandering_table(game)}
    if kind == "treasure":
        return {"level": str(where.level)}
    if kind == "village" and where.delve and not village:
        return {"site": kept_dungeons.overview(game).name}
    if kind == "dungeon" and village:
        return {} if where.site_delve else {"name": village.site, "kind": village.site_kind}
    return {}


def read_options(kind: str, text: str) -> dict[str, str]:
    options = KINDS[kind].options
    bare, given = settings(text, [*(option.name for option in options), "seed"])
    if bare:
        name = next(option.name for option in options if not option.number)
        if name in given:
            raise Refusal(f'"{bare[:40]}" would be the {name}, which is given already.')
        given[name] = bare
    return given


def generate(play: Play, kind: str, count: int | None, options: dict[str, str]) -> Draft[Any]:
    names = [*(option.name for option in KINDS[kind].options), "seed"]
    given = {one_of(name, names, "setting"): value for name, value in options.items()}
    seed = given.pop("seed", "")
    if not re.fullmatch(r"[0-9]{0,18}", seed):
        raise Refusal(f'The seed must be a whole number, not "{seed[:20]}".')
    most = 1 if kind in ONE_AT_A_TIME else limits.DRAFTED
    if count is not None and not 1 <= count <= most:
        raise Refusal(f"Ask for {'one' if most == 1 else f'between 1 and {most}'} at a time.")
    usual = usual_options(play, kind)
    if KINDS[kind].name == "encounter" and "terrain" in given:
        usual["table"] = ""
    count = count or (20 if kind == PREPARED else 1)
    return _draw(play, kind, usual | given, count, int(seed) if seed else None)


def _draw(play: Play, kind: str, options: dict[str, str], count: int, seed: int | None = None) -> Draft[Any]:
    seed = play.rng.randrange(_SEEDS) if seed is None else seed
    results = generators.generate(kit_state.kit_of(play, seed), KINDS[kind].name, options, count)
    draft = model_of(kind)(options=options, seed=seed, results=results)
    play.put(kit_state.DRAFTS + kind, draft)
    return draft


def reroll(play: Play, kind: str, number: int | None) -> list[BaseModel]:
    if kind == "room":
        dungeons.refill(kit_state.kit_of(play), subject(play, "dungeon", None), number or 0)
        _forget_seed(play, kind)
        return [subject(play, kind, number)]
    draft = need(play, kind)
    if number is None:
        return _draw(play, kind, draft.options, len(draft.results)).results
    at, draft.seed = position(draft, number), None
    (draft.results[at],) = generators.generate(kit_state.kit_of(play), KINDS[kind].name, draft.options)
    return [draft.results[at]]


def subject(game: Game, kind: str, number: int | None) -> Any:
    """What is to be changed: a draft's result or, with no draft, the village, dungeon or encounter in play."""
    if is_in_the_key(game, kind):
        found = kept_dungeons.find_room(game, number or 0) if kind == "room" else kept_dungeons.overview(game)
        if found is None:
            raise Refusal('Say which room, as in "edit room 4 name=Lair".')
        return found
    if kind == "room":
        return subject(game, "dungeon", None).room(number or 0)
    if find(game, kind) is None:
        if kind == "village" and (village := game.get(kit_state.VILLAGE, Village)):
            return village
        if kind == "encounter" and (meeting := game.get(kit_state.MEETING, Meeting)):
            return meeting.encounter
    draft = need(game, kind)
    return draft.results[position(draft, number)]


def is_in_the_key(game: Game, kind: str) -> bool:
    """Whether it is the kept dungeon that is meant, there being no draft of one."""
    return kind in ("room", "dungeon") and bool(kit_state.whereabouts(game).delve) and not find(game, "dungeon")


def details(kit: Kit, result: BaseModel, labels: kept_dungeons.Labels | None = None) -> dict[str, editing.Detail]:
    if isinstance(result, Room):
        return key_details.of_room(kit, result, labels)
    return key_details.of_dungeon(kit, result) if isinstance(result, Dungeon) else editing.details(kit, result)


def read_changes(game: Game, result: BaseModel, text: str, is_kept: bool) -> dict[str, str]:
    labels = kept_dungeons.labels(game) if is_kept else None
    known = details(kit_state.kit_of(game), result, labels)
    bare, changes = settings(text, known)
    if bare or not changes:
        raise Refusal(f"Say what to change, as NAME=VALUE. This has: {', '.join(known)}.")
    return changes


def edit(play: Play, kind: str, number: int | None, changes: dict[str, str]) -> BaseModel:
    result: BaseModel = subject(play, kind, number)
    kit = kit_state.kit_of(play)
    if isinstance(result, Room | Dungeon):
        key_details.correct(details(kit, result), changes)
    else:
        editing.edit(kit, result, changes)
    _forget_seed(play, kind)
    return result


def _forget_seed(play: Play, kind: str) -> None:
    """It would no longer roll the same again."""
    if draft := find(play, "dungeon" if kind == "room" else kind):
        draft.seed = None
