"""Every limit on input, with the words in which the manual states it."""

from typing import Annotated

DICE_IN_A_ROLL: Annotated[int, "Dice in one roll"] = 1_000
SIDES_OF_A_DIE: Annotated[int, "Sides of a die"] = 10_000
EXPLOSIONS: Annotated[int, "Times that one die explodes; it then stops"] = 20
DICE_TEXT: Annotated[int, "Characters in a dice expression"] = 200
DICE_ODDS_WORK: Annotated[int, "Steps of arithmetic for one distribution"] = 5_000_000
NUMBER: Annotated[int, "Any number in an expression"] = 1_000_000_000

RULE_TEXT: Annotated[int, "Characters in a rule"] = 100_000
RULE_NESTING: Annotated[int, "Levels of nesting in a rule"] = 50
CLASS_LEVELS: Annotated[int, "Levels of a class"] = 36
CLASS_COLUMNS: Annotated[int, "Columns in one table of a class"] = 20
GAMES_STARTED_FROM: Annotated[int, "Games that one starts from, each through the next"] = 8
GAME_SETTINGS: Annotated[int, "Settings of a game"] = 100
PHRASE_TEXT: Annotated[int, "Characters in all of a power's phrases"] = 3_000
RULE_INSTRUCTIONS: Annotated[int, "Instructions in a rule, with tables copied into each use"] = 8_000
RULE_VALUES: Annotated[int, "Different names and numbers in a rule"] = 1_000
RULE_CONDITION_KINDS: Annotated[int, "Kinds of condition in a rule"] = 200
# effects.total keeps one bit for each of these.
RULE_LOSSES: Annotated[int, "`without` lines in a rule"] = 60
REPEATS: Annotated[int, "Times round a `repeat`"] = 100

COMBATANTS: Annotated[int, "Creatures on the table with its roster, or in a simulated fight"] = 300
CONDITIONS: Annotated[int, "Conditions on one creature"] = 64
# decisions.battle.Blow keeps one bit for each of these.
ABILITIES: Annotated[int, "Spells, powers and items that one creature can use"] = 60
ROUTINES: Annotated[int, "Weapons, or other choices of attack, of one creature"] = 8
POINTS: Annotated[int, "Damage, healing or a score"] = 1_000_000
WAIT_DAYS: Annotated[int, "Days in one wait or rest"] = 3_650
MONTHS: Annotated[int, "Months in your own calendar"] = 100
MONTH_NAME: Annotated[int, "Characters in a month's name"] = 30
TIMERS_IN_A_COMMAND: Annotated[int, "Timers, and days of healing, in one command"] = 10_000
TIMERS_AT_ONE_MOMENT: Annotated[int, "Timers that go off on one creature with no time passing"] = 500
COMMAND_TEXT: Annotated[int, "Characters in a command"] = 5_000
NAME_TEXT: Annotated[int, "Characters in a name"] = 80
REQUESTS_A_SECOND: Annotated[int, "Requests a second from one device, averaged over three seconds"] = 100
PAGES_WAITING: Annotated[int, "Pages that hear of a change at once; more look every second or two"] = 100

ODDS_STATES: Annotated[int, "States in exact odds"] = 50_000
ODDS_STATES_AT_THE_TABLE: Annotated[int, "States in the odds on a fallen character's card"] = 5_000
EARLIER_FALLS: Annotated[int, "Earlier falls, wounds or the like, as a starting point for odds"] = 50
GRID_CELLS: Annotated[int, "Cells in a grid of odds"] = 2_000
SECONDS_FOR_ODDS_ON_THE_PAGE: Annotated[int, "Seconds for odds on the page"] = 60
FIGHTS: Annotated[int, "Fights in a run"] = 1_000_000_000
ROUNDS_IN_A_FIGHT: Annotated[int, "Rounds in a fight; it is then a draw"] = 1_000
DICE_TOTALS: Annotated[int, "Different totals of all the dice in a fight"] = 200_000
ACTIONS_IN_A_FIGHT: Annotated[int, "Different spells, powers and items in a fight"] = 200
ACTIONS_IN_AN_ADVENTURE: Annotated[int, "Different spells, powers and traps on an adventure's route"] = 1_000
FIGHTS_IN_A_CAREER: Annotated[int, "Fights in a career"] = 200
KINDS_OF_SUPPLIES: Annotated[int, "Kinds of item that a simulation keeps count of"] = 64
ROUNDS_PLAYED_AT_ONCE: Annotated[int, "Rounds that `auto` plays in one command"] = 100
RULES_COMPARED: Annotated[int, "Rules compared at once"] = 20
VALUES_TUNED: Annotated[int, "Values that one tuning tries"] = 100
ROOMS_IN_A_KEY: Annotated[int, "Rooms in a pasted key"] = 1_000
ROOM_KEY_TEXT: Annotated[int, "Characters in a pasted key"] = 1_000_000
SENTENCE_OF_A_KEY: Annotated[int, "Characters in a key's sentence that places anything"] = 1_000
SQUARES_OF_A_DRAWN_MAP: Annotated[int, "Squares of floor in a One Page Dungeon"] = 50_000
SIDE_OF_A_DRAWN_MAP: Annotated[int, "Squares from its entrance to any edge"] = 500
DANGERS_AT_ONCE: Annotated[int, "Encounters whose danger a page asks for at once"] = 10
WORKERS: Annotated[int, "Workers in a simulation"] = 128
SIMULATIONS_AT_ONCE: Annotated[int, "Simulations running at once from the page"] = 2

FILE_BYTES: Annotated[int, "Bytes in any file or form other than a campaign"] = 30_000_000
CAMPAIGN_JSON_BYTES: Annotated[int, "Bytes in a campaign's JSON (a saved copy has no limit)"] = 500_000_000
PICTURE_BYTES: Annotated[int, "Bytes in a map's picture"] = 10_000_000
PICTURE_PIXELS: Annotated[int, "Pixels in a map's picture"] = 25_000_000
PICTURE_SIDE: Annotated[int, "Pixels along one side of it"] = 16_000
PICTURE_BYTES_IN_A_CAMPAIGN: Annotated[int, "Bytes in a campaign's pictures, with those in its undo"] = 200_000_000
UNCOVERED_AREAS: Annotated[int, "Rectangles that make up what is uncovered of one map"] = 1_000
POST_BYTES: Annotated[int, "A post, or the page that it is on, in bytes"] = 5_000_000
POSTS_ON_A_PAGE: Annotated[int, "Posts on that page"] = 50
FILES_WITH_A_RULE: Annotated[int, "Other files that come with a shared rule"] = 100
FILES_IN_AN_IMPORT: Annotated[int, "Files in one import"] = 1_000
STAT_LINE_TEXT: Annotated[int, "Characters in a stat line"] = 5_000
ATTACKS_IN_A_ROUND: Annotated[int, "Attacks in a creature's round"] = 100
PATTERN_TEXT: Annotated[int, "Characters in a game's pattern for a stat line"] = 120
PATTERNS_OF_A_FIELD: Annotated[int, "Patterns for one field"] = 8
FIELDS_OF_A_FORM: Annotated[int, "Fields with patterns"] = 50
SPELLS_IN_A_STAT_LINE: Annotated[int, "Spells in a stat line"] = 300
THINGS_IN_A_STAT_LINE: Annotated[int, "Kinds of thing in a stat line's inventory"] = 200
SHEET_CELLS: Annotated[int, "Cells in a spreadsheet"] = 3_000_000
SHEET_UNPACKED_BYTES: Annotated[int, "Bytes in a spreadsheet, unpacked"] = 30_000_000

TABLE_ROWS: Annotated[int, "Rows in a random table"] = 10_000
TABLE_NESTING: Annotated[int, "Tables within tables"] = 50
TABLE_ROLLS: Annotated[int, "Rolls on tables for one result"] = 10_000
GENERATED: Annotated[int, "Results from `sawbones generate`"] = 10_000
DRAFTED: Annotated[int, "Results from one `generate` at the table"] = 40
DEEPEST_LEVEL: Annotated[int, "Dungeon level"] = 20
FEWEST_ROOMS: Annotated[int, "Fewest rooms in a generated dungeon"] = 4
MOST_ROOMS: Annotated[int, "Most rooms in a generated dungeon"] = 14
ROOMS_IN_A_DUNGEON: Annotated[int, "Rooms in any dungeon"] = 1_000
CREATURES_IN_AN_ADVENTURE: Annotated[int, "Creatures in a simulated adventure, like rooms counted once"] = 20_000
LEVELS_OF_A_KEY: Annotated[int, "The level that a room is given, above or below 0"] = 999
TURNS_BETWEEN_CHECKS: Annotated[int, "Turns between a dungeon's own wandering checks"] = 144
JOURNEY_MILES: Annotated[int, "Miles in a journey"] = 1_000
DAYS_FORESEEN: Annotated[int, "Days that the town's board looks ahead, and `rest until` rests"] = 365
TEMPLE_LEVEL: Annotated[int, "Level of the temple's caster"] = 36
