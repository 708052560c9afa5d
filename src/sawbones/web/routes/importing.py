"""The import page. Nothing is held between requests: each brings the files and the referee's answers again."""

from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, BackgroundTasks, Depends, File, Form, Response, UploadFile
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ValidationError

from sawbones import limits
from sawbones.campaign import Campaign, Result, housekeeping, kept_dungeons, kit_state, naming
from sawbones.campaign.game import OWN_MONSTERS, OWN_TABLES
from sawbones.campaign.imported import CampaignBestiary, call_up, matching
from sawbones.campaign.play import fighting
from sawbones.campaign.play.play import Play
from sawbones.campaign.storage import copies, paths
from sawbones.catalog.random_table import RandomTable
from sawbones.catalog.statlines import STYLES, write_stat_line
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.keys.reading import Key, read_key
from sawbones.kit.drawing import LEGEND
from sawbones.posts import codes
from sawbones.posts.codes import Found
from sawbones.readers import Problem, Reading, read
from sawbones.text.durations import counted
from sawbones.web.lab.responses import CurrentRules
from sawbones.web.lab.rule_links import address
from sawbones.web.pages import download, page, render
from sawbones.web.session import CurrentSession, Session

if TYPE_CHECKING:
    from sawbones.campaign.archive import Archive
    from sawbones.campaign.importing import Source
    from sawbones.readers.corrections import Correction

router = APIRouter(prefix="/import")
_SHOWN = 60
_UNREADABLE = "The page's answers could not be read. Load it again."


class Answers(BaseModel):
    """Those about one file are keyed by its place."""

    ac: dict[int, Literal["", "ascending", "descending", "basic-fantasy"]] = {}
    style: dict[int, str] = {}
    creatures: dict[int, dict[int, dict[str, str]]] = {}  # corrections
    tables: dict[int, dict[int, dict[str, str]]] = {}
    stand_ins: dict[int, dict[int, bool]] = {}
    update: bool = False
    kind: dict[int, Literal["", "party", "monsters"]] = {}
    names: dict[int, dict[int, str]] = {}
    clash: Literal["", "replace", "both"] = ""
    campaign: str = ""
    death_table: str = ""  # "FILE-TABLE", by place
    key: Literal["", "yes", "no"] = ""  # whether it is a dungeon's key, if the reader told it wrongly
    mentions: dict[str, dict[Literal["do", "words"], str]] = {}


class Brought:
    """A paste comes as a file too, since a form's text has a far lower limit."""

    def __init__(
        self,
        answers: Annotated[str, Form()],
        files: Annotated[list[UploadFile], File(default_factory=list, max_length=limits.FILES_IN_AN_IMPORT)],
        pasted: UploadFile | None = None,
    ) -> None:
        try:
            self.answers = Answers.model_validate_json(answers)
        except ValidationError:
            raise Refusal(_UNREADABLE) from None
        self.files = [(" ".join((each.filename or "file").split())[:200], each.file.read()) for each in files]
        if pasted:
            self.files.append(("", pasted.file.read()))
        self.replace = {"replace": True, "both": False}.get(self.answers.clash)

    def whole_campaign(self) -> "Archive | None":
        from sawbones.campaign import archive

        whole = [(data, name or "That") for name, data in self.files if archive.is_archive(data)]
        if whole and self.files[1:]:
            raise Refusal(f"{whole[0][1]} is a whole campaign. Import it by itself.")
        return archive.read_archive(*whole[0]) if whole else None

    def post(self) -> "Found | None":

        posts = [(data, name or "That") for name, data in self.files if codes.is_a_post(data)]
        if posts and self.files[1:]:
            raise Refusal(f"{posts[0][1]} is a post with a rule in it. Import it by itself.")
        return codes.read_post(*posts[0]) if posts else None

    def room_key(self, session: Session) -> "Key | None":

        if len(self.files) != 1 or self.answers.key == "no":
            return None
        (name, data), ac = self.files[0], self.answers.ac.get(0) or None
        with session.campaign.reading() as game:
            return read_key(data, name, CampaignBestiary(game), ac, is_certain=self.answers.key == "yes")

    def sources(self) -> "list[Source]":
        from sawbones.campaign.importing import Source

        if sum(len(data) for _, data in self.files) > limits.FILE_BYTES:
            raise Refusal(f"That is too large: the limit is {limits.FILE_BYTES:,} bytes.")
        answers, found = self.answers, []
        for at, (name, data) in enumerate(self.files):
            try:
                style = next((each for each in STYLES if each == answers.style.get(at)), None)
                if self.files[1:] and read_key(data, name):
                    raise Refusal("This is a dungeon's key. Import it by itself.")
                reading = read(data, name, answers.ac.get(at) or None, style)
            except Refusal as refusal:  # one bad file does not stop the rest
                reading = Reading(problems=[Problem(1, str(refusal))])
            party = answers.kind[at] == "party" if answers.kind.get(at) else None
            corrections = _corrections(answers.creatures.get(at, {})), _corrections(answers.tables.get(at, {}))
            names = answers.names.get(at, {})
            stand_ins = answers.stand_ins.get(at, {})
            found.append(Source(name or "pasted text", reading, name, party, names, *corrections, stand_ins))
        return found

    def death_table(self) -> RandomTable:
        from sawbones.readers.corrections import corrected

        for at, source in enumerate(self.sources()):
            for place, table in enumerate(corrected(source.reading, {}, source.tables).tables):
                if self.answers.death_table == f"{at}-{place}":
                    return table
        raise Refusal("That table is no longer in the text. Choose it again.")


def _corrections(typed: dict[int, dict[str, str]]) -> "dict[int, Correction]":
    from sawbones.readers.corrections import Correction

    try:
        return {place: Correction.model_validate(fields) for place, fields in typed.items() if any(fields.values())}
    except ValidationError:
        raise Refusal(_UNREADABLE) from None


WhatWasBrought = Annotated[Brought, Depends()]


class Choice(BaseModel):
    key: str
    count: str = ""
    side: str = "foes"


def _shown() -> dict[str, object]:
    from sawbones.readers.corrections import correctable

    return {
        "stat_line": write_stat_line,
        "correctable": correctable,
        "styles": STYLES,
        "counted": counted,
        "most": _SHOWN,
    }


def _told(session: Session, later: BackgroundTasks, result: Result) -> dict[str, str]:
    session.changed()
    later.add_task(session.campaign.back_up_if_due)
    return {"said": result.lines[-1].text if result.lines else "Nothing is new."}


@router.get("")
def import_page(session: CurrentSession, q: str = "") -> HTMLResponse:

    with page(session) as now:
        game = now.game
        monsters, tables = (matching(game, prefix, q[: limits.NAME_TEXT]) for prefix in (OWN_MONSTERS, OWN_TABLES))
        return now.render(
            "import/page.html",
            query=q,
            dungeon=kept_dungeons.overview(game).name if kit_state.whereabouts(game).delve else "",
            monsters={key: game.need(key, StatBlock) for key in monsters[:_SHOWN]},
            tables={key: game.need(key, RandomTable) for key in tables[:_SHOWN]},
            totals=(len(monsters), len(tables)),
            **_shown(),
        )


@router.post("/preview")
def preview(session: CurrentSession, _: CurrentRules, brought: WhatWasBrought) -> HTMLResponse:
    from sawbones.campaign.importing import Import

    if whole := brought.whole_campaign():
        name = housekeeping.title_for_export(brought.files[0][0])
        return render(session, "import/campaign.html", whole=whole, name=name, **_shown())
    if post := brought.post():
        return render(session, "import/post.html", title=post.parcel.rule.heading.title, address=address(*post))
    if key := brought.room_key(session):
        return _preview_key(session, key, brought.answers)
    sources = brought.sources()
    with page(session) as now:
        planned = Import(now.game, sources, brought.replace, brought.answers.update)
        return now.render("import/preview.html", planned=planned, answers=brought.answers, **_shown())


def _preview_key(session: Session, key: "Key", answers: Answers) -> HTMLResponse:
    from sawbones.campaign.importing_keys import mention_id, plan

    with page(session) as now:
        planned = plan(now.game, key.dungeon, answers.clash == "both")
        wording = {"mention_id": mention_id, "legend": LEGEND, **_shown()}
        return now.render("import/key.html", planned=planned, key=key, answers=answers, **wording)


def _store_key(session: Session, key: "Key", answers: Answers) -> Result:
    from sawbones.campaign import importing_keys

    choices = {each: importing_keys.Choice(**said) for each, said in answers.mentions.items()}
    return importing_keys.store(session.campaign, key.dungeon, answers.clash == "both", choices)[1]


@router.post("/store")
def store(session: CurrentSession, _: CurrentRules, brought: WhatWasBrought, later: BackgroundTasks) -> dict[str, str]:
    from sawbones.campaign import importing

    if whole := brought.whole_campaign():
        path = paths.named_path(brought.answers.campaign)
        copies.write_new(whole.store, path)
        session.switch_to(Campaign(path))
        return {"go": "/"}
    if key := brought.room_key(session):
        return _told(session, later, _store_key(session, key, brought.answers))
    result = importing.store(session.campaign, brought.sources(), brought.replace, brought.answers.update)[1]
    return _told(session, later, result)


@router.post("/rule")
def as_rule(brought: WhatWasBrought) -> dict[str, object]:
    """A draft for the workshop's builder."""
    from sawbones.readers import death_table

    table = brought.death_table()
    design, note = death_table.pasted_design(table)
    return {"design": design, "note": note, "name": death_table.file_name(table.name)}


@router.post("/enlist")
def enlist(session: CurrentSession, choice: Choice, later: BackgroundTasks) -> dict[str, str]:

    def action(play: Play) -> None:
        block = call_up(play, choice.key, choice.count)
        fighting.announce(play, fighting.enlist(play, block, naming.new_side_name(play, choice.side)))

    return _told(session, later, session.campaign.apply(f"add {choice.key.removeprefix(OWN_MONSTERS)}", action))


@router.post("/forget")
def forget(session: CurrentSession, choice: Choice, later: BackgroundTasks) -> dict[str, str]:
    from sawbones.campaign import importing

    return _told(session, later, importing.forget(session.campaign, choice.key))


@router.get("/download/{to}")
def exported_file(
    session: CurrentSession,
    to: Literal["json", "stat-lines", "markdown", "csv", "foundry", "key"],
    table: str | None = None,
) -> Response:
    from sawbones.campaign.exporting import export

    filename, text = export(session.campaign, to, table)
    return download(text, filename)
