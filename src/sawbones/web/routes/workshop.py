"""The workshop: editing a rule, saving it, using it, and its printed sheet."""

import secrets
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel

from sawbones import files, limits
from sawbones.builder import class_form
from sawbones.builder.design import Design
from sawbones.campaign.commands import handing_over
from sawbones.campaign.state import PARTY
from sawbones.errors import Refusal
from sawbones.posts import codes, parcels
from sawbones.rules import Rule
from sawbones.rules.library import CALLINGS, GAME
from sawbones.rules.rule import with_extras
from sawbones.web.lab import forms, power_files, rule_links, rule_saving
from sawbones.web.lab import rule_library as rules
from sawbones.web.lab.game_files import with_parents
from sawbones.web.lab.responses import CurrentRules, Posted, fragment, usual_fall
from sawbones.web.lab.rule_saving import Keeping, Text
from sawbones.web.lab.workers import QUICK, SLOW
from sawbones.web.pages import download, render, templates
from sawbones.web.session import CurrentSession

if TYPE_CHECKING:
    from sawbones.web.lab.building import Built

router = APIRouter(prefix="/workshop")


class Change(BaseModel):
    text: Text
    what: Literal["setting", "title", "about"]
    which: str
    value: Text


class Building(BaseModel):
    design: Design
    action: Literal["", "draw", "add", "remove"] = ""  # with any of these, the form is drawn again
    path: str = ""
    kind: str = ""


class Pasting(BaseModel):
    text: Text


def _over_the_partys(library: rules.RuleLibrary, draft: Rule) -> Rule:
    """An extra rule is tried over the party's death rule."""
    return with_extras(library.sides[rules.SIDE + PARTY], [draft]) if draft.heading.sort == "extra" else draft


def _builder(design: Design | None, field: str = "", focus: str = "") -> dict[str, Any]:
    """What the builder's template needs."""
    from sawbones.web.lab.building import FOR_THE_FORM

    return {"design": design, "field": field, "focus": focus, **FOR_THE_FORM}


def _built(built: "Built", draws: bool) -> dict[str, str]:
    answer = {"text": built.text, "field": built.field, "problem": built.problem}
    if draws:
        form = templates.get_template("workshop/builder.html")
        answer["form"] = form.render(_builder(built.design, built.field, built.focus))
    return answer


@router.get("")
def workshop(request: Request, session: CurrentSession, library: CurrentRules, rule: str = "") -> Response:
    """Takes `rule`, or the odds page's fields, which have settings too. With neither, it opens on the builder."""
    from sawbones.builder.opening import open_design
    from sawbones.web.lab import rule_editing

    QUICK.start()
    SLOW.start()
    asked = forms.about_rules(request.query_params)
    if slots := forms.slots(library, asked):
        source, found = slots[0].name, forms.rules(library, asked)[0]
        source = library.usual() if source == rules.SIDE + PARTY else source
    else:
        source = rule.strip().lower() or library.usual()
        if not rule.strip() and open_design(library.find(source).text) is None:
            source = rules.NEW
        found = library.find(source)
        if source == f"{rules.NEW}power" and (unread := request.query_params.get("for")):
            found = power_files.starter("power", unread)
    if found.heading.sort == "class" and "code" not in request.query_params and class_form.opened(found.text):
        return RedirectResponse(f"/workshop/class?{urlencode({'rule': source})}", 303)
    built_in = found.name.lower() in library.groups()["Built in"] or source.startswith(f"{GAME}:")
    text = rule_editing.with_settings_written_in(found)
    partys = library.sides[rules.SIDE + PARTY]
    is_the_partys = found.name == partys.name and found.heading.sort != GAME and not found.extras and not slots
    return render(
        session,
        "workshop/page.html",
        library=library,
        source=source,
        new=rules.NEW,
        text=text,
        extras=parcels.Parcel(partys if is_the_partys else found).written_others(),
        origin=rules.version_of(text),
        name=f"our-{found.name}" if built_in else found.name,
        version=rules.version_of(found.text) if library.is_own(source) else "",
        fields=usual_fall() | {"cure": "", "user": ""},
        sort=found.heading.sort,
        takers=handing_over.takers,
        nobody=handing_over.NOBODY,
        is_for_text="for" in request.query_params,
        cures=forms.choices(on_friends=True),
        **_builder(open_design(text)),
    )


@router.post("/check")
async def check(request: Request, _: CurrentRules, fields: Posted) -> HTMLResponse:
    from sawbones.web.lab import rule_editing

    reading, design = await QUICK.run(request.is_disconnected, rule_editing.read_with_design, forms.draft(fields))
    return fragment("workshop/check.html", reading=reading, **(_builder(design) if fields.get("redraw") else {}))


@router.post("/build")
async def build(request: Request, asked: Building) -> dict[str, str]:
    from sawbones.web.lab import building

    built = await QUICK.run(request.is_disconnected, building.build, asked.design, asked.action, asked.path, asked.kind)
    return _built(built, draws=bool(asked.action))


@router.post("/paste")
async def paste(request: Request, asked: Pasting) -> dict[str, str]:
    from sawbones.web.lab import building

    built, note = await QUICK.run(request.is_disconnected, building.pasted, asked.text)
    return _built(built, draws=True) | {"note": note}


@router.post("/try")
async def try_a_fall(request: Request, library: CurrentRules, fields: Posted) -> HTMLResponse:
    from sawbones.lab import trial
    from sawbones.web.lab import fall_odds

    parcel = forms.draft_parcel(fields)
    asked = (
        _over_the_partys(library, parcel.rule),
        fall_odds.read_fall(usual_fall() | fields, library.round_seconds),
        secrets.randbits(63),
    )
    with parcel.in_force():
        return fragment("workshop/tried.html", trial=await QUICK.run(request.is_disconnected, trial.try_a_fall, *asked))


@router.post("/odds")
async def odds(request: Request, library: CurrentRules, fields: Posted) -> HTMLResponse:
    parcel = forms.draft_parcel(fields)
    with parcel.in_force():
        return await _odds(request, library, parcel.rule, fields)


async def _odds(request: Request, library: rules.RuleLibrary, draft: Rule, fields: dict[str, str]) -> HTMLResponse:
    from sawbones.web.lab import fall_odds, rule_editing

    party = library.sides[rules.SIDE + PARTY]
    if draft.heading.sort == GAME:
        return fragment("workshop/game_odds.html", **await SLOW.run(request.is_disconnected, fall_odds.of_game, draft))
    if draft.heading.sort in CALLINGS:
        return HTMLResponse('<p class="hint" data-glance="">For its odds, add one to the party.</p>')
    if draft.heading.sort not in ("rule", "extra"):
        cure = forms.cure(library, fields)
        work = (fall_odds.of_power, party, draft, cure, usual_fall() | fields, library.round_seconds)
        return fragment("magic/odds.html", **await SLOW.run(request.is_disconnected, *work))
    asked = (_over_the_partys(library, draft), usual_fall() | fields, library.round_seconds)
    found = await SLOW.run(request.is_disconnected, fall_odds.in_workshop, *asked)
    marked = await QUICK.run(request.is_disconnected, rule_editing.marked_rows, draft.text)
    return fragment("workshop/odds.html", **found, marked=marked)


@router.post("/change")
async def change(request: Request, _: CurrentRules, change: Change) -> dict[str, str]:
    from sawbones.web.lab import rule_editing

    asked = (with_parents(Rule("The rule", change.text)), change.what, change.which, change.value)
    return {"text": await QUICK.run(request.is_disconnected, rule_editing.changed, *asked)}


@router.post("/keep")
async def keep(request: Request, session: CurrentSession, library: CurrentRules, asked: Keeping) -> dict[str, str]:
    """Saves the rule, and with a side, puts that side on it."""
    from sawbones.web.lab import rule_editing

    draft = Rule("The rule", asked.text)
    if draft.heading.sort == GAME:
        draft = with_parents(asked.parcel.rule)
    with asked.parcel.in_force():
        await QUICK.run(request.is_disconnected, rule_editing.check, draft)
    try:
        return await run_in_threadpool(rule_saving.keep, session, library, asked)
    except rules.NameTaken as taken:
        return {"conflict": str(taken), "version": taken.version}


@router.post("/download")
def rule_file(fields: Posted) -> Response:
    rule = forms.draft(fields)
    return download(rule.text.encode(), f"{rule.name}.rule")


@router.post("/text")
def text_of(file: UploadFile) -> dict[str, str]:
    """For a rule file or a fight file, however it was saved. For a post, the address that offers its rule."""
    most, name = 4 * limits.RULE_TEXT, file.filename or "That file"
    data = file.file.read(limits.POST_BYTES + 1)
    if codes.is_a_post(data):
        return {"go": rule_links.address(*codes.read_post(data, name))}
    if len(data) > most:
        raise Refusal(f"{name} is too large: the limit is {most:,} bytes.")
    return {"text": files.decode(data, name)}


@router.get("/sheet")
async def sheet(request: Request, library: CurrentRules, rule: str = "") -> HTMLResponse:
    """Takes `rule`, or the odds page's fields, which have settings too."""
    fields = {"rule0": rule or library.usual()} | dict(request.query_params)
    return await _sheet(request, (await run_in_threadpool(forms.rules, library, fields))[0], library)


@router.post("/sheet")
async def sheet_of_draft(request: Request, library: CurrentRules, fields: Posted) -> HTMLResponse:
    return await _sheet(request, forms.draft_parcel(fields).rule, library)


async def _sheet(request: Request, rule: Rule, library: rules.RuleLibrary) -> HTMLResponse:
    from sawbones.web.lab import fall_odds, rule_editing

    round_seconds = library.round_seconds
    reading = await QUICK.run(request.is_disconnected, rule_editing.for_sheet, rule)
    try:
        work = (fall_odds.on_sheet, rule, round_seconds)
        rows = [] if rule.heading.sort in (GAME, *CALLINGS) else await SLOW.run(request.is_disconnected, *work)
    except Refusal:
        rows = []
    return fragment(
        "workshop/sheet.html", reading=reading, rows=rows, sort=rule.heading.sort, round_seconds=round_seconds
    )
