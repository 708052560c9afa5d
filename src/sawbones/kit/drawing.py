"""A map that was drawn square by square, and not generated. Campaigns store this, so a field is never renamed."""

from collections.abc import Iterator, Mapping
from html import escape

from pydantic import BaseModel

Square = tuple[int, int]
_SIDE = 12  # pixels
_MARKS = {"door": "+", "secret": "S", "portcullis": "#", "stairs": "≡", "way out": "◆", "way down": "▼"}
LEGEND = ", ".join(f"{mark} {kind}" for kind, mark in _MARKS.items())


class Area(BaseModel):
    """In squares of 10 feet."""

    x: int
    y: int
    w: int
    h: int

    def squares(self) -> Iterator[Square]:
        return ((x, y) for x in range(self.x, self.x + self.w) for y in range(self.y, self.y + self.h))


class Chamber(Area):
    label: str
    is_round: bool = False


class Drawing(BaseModel):
    rooms: list[Chamber]  # number 1, 2 and so on
    corridors: list[Area]
    doors: list[tuple[int, int, str]]  # a square, and the kind that stands in it
    columns: list[Square] = []  # at the corners of squares
    water: list[Square] = []

    def _bounds(self) -> tuple[int, int, int, int]:
        """Left, top, width and height."""
        areas = [*self.rooms, *self.corridors]
        left, top = min(each.x for each in areas), min(each.y for each in areas)
        return left, top, max(each.x + each.w for each in areas) - left, max(each.y + each.h for each in areas) - top

    def text(self) -> str:
        left, top, width, height = self._bounds()
        marks = {square: "." for area in (*self.rooms, *self.corridors) for square in area.squares()}
        marks |= {(x, y): _MARKS.get(kind, ".") for x, y, kind in self.doors}
        marks |= {(room.x + room.w // 2, room.y + room.h // 2): room.label for room in self.rooms}
        rows = ("".join(f"{marks.get((left + x, top + y), ''):>2}" for x in range(width)) for y in range(height))
        return "\n".join((*(row.rstrip() for row in rows), "", LEGEND))

    def svg(self, title: str, names: Mapping[int, str], notes: Mapping[int, str]) -> str:
        left, top, width, height = (each * _SIDE for each in self._bounds())
        floor = 'fill="currentColor" stroke="none" fill-opacity'
        shapes = [f'<rect {_box(area)} {floor}=".2"/>' for area in self.corridors]
        shapes += [f'<rect {_box(Area(x=x, y=y, w=1, h=1))} {floor}=".1"/>' for x, y in self.water]
        shapes += [f'<circle cx="{x * _SIDE}" cy="{y * _SIDE}" r="1.5" {floor}=".6"/>' for x, y in self.columns]
        for x, y, kind in self.doors:
            mark = label((x + 0.5) * _SIDE, (y + 0.5) * _SIDE, _MARKS.get(kind, ""), 11)
            shapes.append(f"<g><title>{escape(kind)}</title>{mark}</g>")
        for number, room in enumerate(self.rooms, start=1):
            x_middle, y_middle = (room.x + room.w / 2) * _SIDE, (room.y + room.h / 2) * _SIDE
            shapes.append(
                f'<g data-room="{number}"><title>{escape(names.get(number, ""))}</title><rect {_box(room)} '
                f'rx="{room.w * _SIDE // 2 * room.is_round}" fill="currentColor" fill-opacity=".08"/>'
                f"{label(x_middle, y_middle, room.label, 15)}</g>"
            )
            if number in notes:
                shapes.append(f'<g class="room-note">{label(x_middle, y_middle + 1.1 * _SIDE, notes[number], 11)}</g>')
        return picture(title, f"{left - 8} {top - 8} {width + 16} {height + 16}", shapes)


def _box(area: Area) -> str:
    return f'x="{area.x * _SIDE}" y="{area.y * _SIDE}" width="{area.w * _SIDE}" height="{area.h * _SIDE}"'


def label(x: float, y: float, text: str, size: int) -> str:
    place = f'x="{x:g}" y="{y:g}" dy=".35em"'
    return f'<text {place} font-size="{size}" fill="currentColor" stroke="none">{escape(text)}</text>'


def picture(title: str, view_box: str, shapes: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" role="img" '
        f'aria-label="{escape(title)}" fill="none" stroke="currentColor" stroke-width="1.5" '
        f'font-family="sans-serif" text-anchor="middle">{"".join(shapes)}</svg>'
    )
