"""The table commands. A module holds those of one topic, and its docstring is their heading in the manual."""

# Each module, with the words that its commands start with. It is imported when one is used, so `do` starts quickly.
TOPICS = {
    "example": "example roll",
    "roster": "add remove clear rename move side possum hide reveal",
    "harm": "hit heal aid",
    "time": "fight next go end wait rest date calendar",
    "timers": "timer",
    "combat": "initiative surprise attack morale flee surrender",
    "tactics": "auto tactics rank width",
    "saves": "save check spend renew",
    "magic": "cast unfocus use memorise power",
    "conditions": "give cure kill revive",
    "values": "set unset",
    "aftermath": "leave finish capture ransom release recruit regroup",
    "items": "item wield wear correct",
    "rewards": "loot trophy treasure hand buy sell share xp uncount level evening",
    "players": "player away back spare replace",
    "town": "town care healer temple fit price upkeep wage retire carry bury",
    "exploring": "encounter wander journey visit arrive",
    "rooms": "room dungeon restock",
    "maps": "map village",
    "generating": "generate prepare reroll edit keep discard",
    "notes": "roll note say table",
    "house": "rule extras dice option game",
    "adopting": "adopt ruling",
}
