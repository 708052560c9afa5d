"""A room of any dungeon: generated, pasted or typed. Campaigns store these, so a renamed field needs a migration."""

import re
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field, computed_field, field_validator, model_validator

from sawbones.catalog.random_table import RandomTable
from sawbones.combat.specials.general import GeneralPower
from sawbones.combat.stats.statblock import StatBlock
from sawbones.kit.encounters import Encounter
from sawbones.kit.groups import Group
from sawbones.kit.treasure import Treasure
from sawbones.kit.words import indented

Stance = Literal["", "friendly", "avoided"]


class Trap(BaseModel):
    """Such as `Trap(words="A pit, 2-in-6, 1d6 damage.", chance="2-in-6", effect=GeneralPower(damage="1d6"))`."""

    words: str  # as the key has them
    name: str = ""  # "pit": what players are told has sprung
    chance: str = ""  # that it goes off: "2-in-6", "25-in-100", or nothing for always
    # The save, damage, half, condition or death, and in `targets` how many it catches. Its `when`, `chance` and `title`
    # are ignored. None unless all of the words were understood: the referee then plays it.
    effect: GeneralPower | None = None
    sprung: bool = False

    @field_validator("words")
    @classmethod
    def _without_heading(cls, words: str) -> str:
        """Whatever shows it gives its own."""
        return re.sub(r"(?i)^[*_]*trap[*_]*:[*_]*\s+", "", words)

    @property
    def power(self) -> GeneralPower | None:
        """What the table and the simulator play on its victims, once `chance` has come up."""
        if self.effect is None:
            return None
        return replace(self.effect, title=self.name or "Trap", when="action", chance="", natural=0, weapon="", uses=0)


class Mention(BaseModel):
    """Words that may name a creature, a trap or treasure. They count for nothing until the referee places them."""

    kind: Literal["creature", "trap", "treasure"]
    words: str  # "the ogre"
    # What placing it gives, if that is known. If not, the referee is asked.
    creatures: list[StatBlock] = Field(default_factory=list)
    trap: Trap | None = None
    treasure: Treasure | None = None
    settled: Literal["", "placed", "dismissed"] = ""  # it stays in the list, so that a key pasted again need not ask


class Exit(BaseModel):
    to: int  # the `number` of the room beyond
    way: str = ""  # "stuck door north"


class Room(BaseModel):
    """Only `description` ever reaches players. A room of a key needs no more than `number`, `label`, `name` and `text`.

    Put its creatures in `creatures`, complete, each with a `count` or `count_dice`, and `hp` if the key gives them.
    `encounter` is rolled from those when the party first meets them, and from then on holds whoever is left.
    """

    number: int  # its identity in the dungeon, from 1. It never changes, and no other room has it.
    label: str = ""  # as the key has it: "4", "4a". If not given, its number.
    level: int = 1  # two rooms share a label only on different levels
    name: str = ""
    description: str = ""  # for reading aloud
    told: bool = False  # the players have heard it
    text: str = ""  # private, as the referee wrote it
    creatures: list[StatBlock] = Field(default_factory=list)
    met: bool = False  # `creatures` have been rolled into `encounter`
    encounter: Encounter | None = None
    stance: Stance = ""  # with either, its creatures count in no odds
    traps: list[Trap] = Field(default_factory=list)
    weird: str = ""
    treasure: Treasure = Field(default_factory=Treasure)  # what is still there
    hiding_place: str = ""
    taken: Treasure = Field(default_factory=Treasure)
    mentions: list[Mention] = Field(default_factory=list)
    tables: list[RandomTable] = Field(default_factory=list)
    exits: list[Exit] = Field(default_factory=list)  # those that are known. A floor plan has its own.
    notes: str = ""  # the referee's, from play
    sign: str = ""  # what has changed since the party was here
    cleared: bool = False

    @model_validator(mode="after")
    def _labelled(self) -> "Room":
        self.label = self.label or str(self.number)
        return self

    @computed_field  # type: ignore[prop-decorator]
    @property
    def trap(self) -> str:
        """The words of the traps that are still set."""
        return " ".join(each.words for each in self.traps if not each.sprung)

    @property
    def bands(self) -> list[StatBlock]:
        """Who is there now. Until they are met, their numbers may be dice."""
        if self.encounter:
            return [group.block for group in self.encounter.groups]
        return [] if self.met else self.creatures

    @property
    def open_mentions(self) -> list[Mention]:
        return [each for each in self.mentions if not each.settled]

    @property
    def heading(self) -> str:
        return f"{self.label}. {self.name}".strip()

    def key(self) -> list[str]:
        """What is in it now, for the referee."""
        lines = [self.sign] if self.sign else []
        if self.encounter:
            met = self.encounter
            lines += [f"{met.summary} {met.attitude}".strip(), *(indented(str(each)) for each in met.groups)]
        else:
            lines += [str(Group(block=each)) for each in self.bands]
        lines += [f"Trap{', sprung' * each.sprung}: {each.words}" for each in self.traps]
        lines += [f"Magic: {self.weird}"] * bool(self.weird)
        for title, hoard in ((f"Treasure, {self.hiding_place}".strip(", "), self.treasure), ("Taken", self.taken)):
            lines += [f"{title}: {'; '.join(hoard.parts())}"] * bool(hoard)
        lines += [f"Table {at}: {each.name} ({each.roll})" for at, each in enumerate(self.tables, 1)]
        mentions = enumerate(self.mentions, 1)
        lines += [f"Mention {at}, {each.kind}: {each.words}" for at, each in mentions if not each.settled]
        lines += [f"Marked {self.stance}."] * bool(self.stance)
        return lines + [f"Notes: {self.notes}"] * bool(self.notes)

    def __str__(self) -> str:
        return "\n".join((self.heading, *map(indented, filter(None, (self.description, self.text, *self.key())))))
