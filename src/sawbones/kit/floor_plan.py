"""Rooms on a grid, the doors between them, and two ways to draw them."""

from collections.abc import Mapping
from html import escape
from random import Random

from pydantic import BaseModel

from sawbones.kit.drawing import Drawing, label, picture

_DOORS = ("open", "open", "door", "door", "door", "stuck", "locked")
_MARKS = {"open": "", "door": "+", "stuck": "x", "locked": "L", "secret": "S"}
LEGEND = "+ door, x stuck, L locked, S secret"
COMPASS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
_SQUARE = 10  # pixels for 10 feet
_CELL = 8 * _SQUARE


class Place(BaseModel):
    """Where a room is on the grid, and its size in feet."""

    x: int
    y: int
    width: int
    depth: int


class Door(BaseModel):
    rooms: tuple[int, int]  # numbered from 1
    kind: str  # "open", "door", "stuck", "locked" or "secret"; on a drawn map, also "portcullis" or "stairs"
    leads: tuple[str, str] | None = None  # on a drawn map: its direction from each of the rooms


class FloorPlan(BaseModel):
    """Room 1 is the way in, from the west. The last room is the farthest from it."""

    places: list[Place]
    doors: list[Door]
    drawing: Drawing | None = None  # if the plan was imported, and so lies on no grid of cells

    def exits(self, room: int) -> list[tuple[str, str, int]]:
        """Direction, kind of door, and the room beyond."""
        if self.drawing:
            ways = (door for door in self.doors if room in door.rooms)
            return [((way.leads or ("", ""))[way.rooms.index(room)], way.kind, sum(way.rooms) - room) for way in ways]
        here = self.places[room - 1]
        beyond = [(sum(door.rooms) - room, door.kind) for door in self.doors if room in door.rooms]
        return [
            (COMPASS[self.places[to - 1].x - here.x, self.places[to - 1].y - here.y], kind, to) for to, kind in beyond
        ]

    def path(self, start: int, goal: int) -> list[int]:
        """The rooms after `start` on the shortest way that needs no key and no secret door, if there is one."""
        for barred in (("locked", "secret"), ()):
            paths: dict[int, list[int]] = {start: []}
            waiting = [start]
            for room in waiting:
                for _, kind, beyond in self.exits(room):
                    if kind not in barred and beyond not in paths:
                        paths[beyond] = [*paths[room], beyond]
                        waiting.append(beyond)
            if goal in paths:
                return paths[goal]
        return [goal]

    def _size(self) -> tuple[int, int]:
        return max(place.x for place in self.places) + 1, max(place.y for place in self.places) + 1

    def text(self) -> str:
        if self.drawing:
            return self.drawing.text()
        columns, rows = self._size()
        canvas = [[" "] * (9 * columns + 3) for _ in range(4 * rows - 3)]
        for number, place in enumerate(self.places, start=1):
            canvas[4 * place.y][9 * place.x + 3 : 9 * place.x + 7] = f"[{number:>2}]"
        canvas[4 * self.places[0].y][:3] = "in>"
        for door in self.doors:
            a, b = (self.places[room - 1] for room in door.rooms)
            left, top = 9 * min(a.x, b.x), 4 * min(a.y, b.y)
            if a.y == b.y:
                canvas[top][left + 7 : left + 12] = f"--{_MARKS[door.kind] or '-'}--"
            else:
                for down, mark in enumerate(("|", _MARKS[door.kind] or "|", "|"), start=1):
                    canvas[top + down][left + 5] = mark
        return "\n".join((*("".join(row).rstrip() for row in canvas), "", LEGEND))

    def svg(self, title: str, names: Mapping[int, str], notes: Mapping[int, str] | None = None) -> str:
        """Drawn in `currentColor`, so it suits any theme. Each room is a `<g data-room="N">`, with any note above."""
        if self.drawing:
            return self.drawing.svg(title, names, notes or {})
        columns, rows = self._size()
        boxes = [_box(place) for place in self.places]
        left, top, _, height = boxes[0]
        shapes = [f'<path d="M-12 {top + height // 2}H{left - 2}m-7 -5l7 5l-7 5"/>']
        shapes += [_passage([self.places[room - 1] for room in door.rooms], door.kind) for door in self.doors]
        for number, (x, y, width, height) in enumerate(boxes, start=1):
            shapes.append(
                f'<g data-room="{number}"><title>{escape(names.get(number, ""))}</title>'
                f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="currentColor" fill-opacity=".08"/>'
                f"{label(x + width // 2, y + height // 2, str(number), 13)}</g>"
            )
            if notes and number in notes:
                shapes.append(f'<g class="room-note">{label(x + width // 2, y - 7, notes[number], 12)}</g>')
        return picture(title, f"-16 0 {columns * _CELL + 16} {rows * _CELL}", shapes)


_Box = tuple[int, int, int, int]


def _box(place: Place) -> _Box:
    width, height = place.width * _SQUARE // 10, place.depth * _SQUARE // 10
    return place.x * _CELL + (_CELL - width) // 2, place.y * _CELL + (_CELL - height) // 2, width, height


def _passage(ends: list[Place], kind: str) -> str:
    a, b = map(_box, sorted(ends, key=lambda place: (place.x, place.y)))
    if ends[0].y == ends[1].y:
        start, end, y = a[0] + a[2], b[0], a[1] + a[3] // 2
        x, walls = (start + end) // 2, f"M{start} {y - 5}H{end}M{start} {y + 5}H{end}"
    else:
        start, end, x = a[1] + a[3], b[1], a[0] + a[2] // 2
        y, walls = (start + end) // 2, f"M{x - 5} {start}V{end}M{x + 5} {start}V{end}"
    dashes = ' stroke-dasharray="2 2"' if kind == "secret" else ""
    mark = label(x, y, _MARKS[kind], 9) if kind != "open" else ""
    return f'<g><title>{escape(kind)}</title><path d="{walls}"{dashes}/>{mark}</g>'


def floor_plan(rng: Random, rooms: int) -> FloorPlan:
    """A branching plan, with a loop if it has six rooms. Every room can be reached without a key or a secret door."""
    plan = _grown(rng, rooms)
    while rooms >= 6 and len(plan.doors) < rooms:
        plan = _grown(rng, rooms)
    return plan


def _grown(rng: Random, rooms: int) -> FloorPlan:
    rows = max(2, round(rooms**0.5))
    columns = rooms // rows + 2
    parents: dict[tuple[int, int], tuple[int, int]] = {}
    depth = {(0, rng.randrange(rows)): 0}
    while len(depth) < rooms:
        cell = rng.choice(list(depth)[-2:] if rng.random() < 0.7 else list(depth))
        east, south = rng.choice(list(COMPASS))
        new = (cell[0] + east, cell[1] + south)
        if new not in depth and 0 <= new[0] < columns and 0 <= new[1] < rows:
            parents[new], depth[new] = cell, depth[cell] + 1
    cells = sorted(depth, key=depth.__getitem__)
    number = {cell: at for at, cell in enumerate(cells, start=1)}
    doors = [Door(rooms=(number[parents[cell]], number[cell]), kind=rng.choice(_DOORS[:-1])) for cell in cells[1:]]
    loops = [
        (number[a], number[b])
        for a in cells
        for b in cells[number[a] : -1]
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 and parents[b] != a
    ]
    for at, pair in enumerate(rng.sample(loops, min(len(loops), 1 + rooms // 6))):
        doors.append(Door(rooms=pair, kind=rng.choice(_DOORS[-2:]) if at % 2 else "secret"))
    top = min(y for _, y in cells)
    places = [Place(x=x, y=y - top, width=10 * rng.randint(2, 5), depth=10 * rng.randint(2, 5)) for x, y in cells]
    places[-1].width, places[-1].depth = 60, 50
    return FloorPlan(places=places, doors=doors)
