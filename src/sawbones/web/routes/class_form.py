"""A class, written by filling in a table."""

import re
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse

from sawbones import limits
from sawbones.builder import class_form
from sawbones.campaign.commands.handing_over import NOBODY
from sawbones.errors import Refusal
from sawbones.rules import Rule, games
from sawbones.rules import library as files
from sawbones.text.sentences import slug
from sawbones.web.lab import rule_saving
from sawbones.web.lab.responses import CurrentRules, Posted
from sawbones.web.lab.rule_library import NEW, NameTaken, RuleLibrary, version_of
from sawbones.web.lab.workers import QUICK
from sawbones.web.pages import render
from sawbones.web.session import CurrentSession, Session

router = APIRouter(prefix="/workshop/class")


@router.get("")
async def open_class(request: Request, session: CurrentSession, library: CurrentRules, rule: str = "") -> Response:
    """One that cannot be shown as a table of levels opens as code."""
    from sawbones.web.lab import rule_editing

    source = rule.strip().lower()
    if not source:
        return await run_in_threadpool(_page, session, library, class_form.blank(games.in_play()), {})
    file = library.find(source)
    form = class_form.opened(file.text) if file.heading.sort == "class" else None
    if form is None:
        return RedirectResponse(f"/workshop?{urlencode({'rule': source, 'code': 'yes'})}", 303)
    kept = {"source": source, "replaces": version_of(file.text), "opened_as": form.title}
    kept = kept if library.is_own(source) else {}
    reading = await QUICK.run(request.is_disconnected, rule_editing.read, file)
    return await run_in_threadpool(_page, session, library, form, kept, reading=reading, problem=reading.problem)


@router.post("")
async def fill_in(request: Request, session: CurrentSession, library: CurrentRules, fields: Posted) -> HTMLResponse:
    """`do` is "save" or "use". With anything else it is only checked."""
    from sawbones.web.lab import rule_editing

    form, shown = class_form.posted(fields), dict[str, Any]()
    kept = {name: fields.get(name, "") for name in ("source", "replaces", "opened_as")}
    try:
        form.resize(_highest_level(fields.get("levels", str(form.highest_level))))
        written = class_form.write(form)
        file = Rule(_file_name(form.title, kept), written.text)
        reading = await QUICK.run(request.is_disconnected, rule_editing.read, file)
        shown = {"reading": reading, "problem": reading.problem, "marked": written.places.get(reading.line, "")}
        if not reading.problem and (action := fields.get("do") or fields.get("anyway")) in ("save", "use"):
            keeping = rule_saving.Keeping(
                text=file.text,
                name=file.name,
                source=NEW,
                replaces=fields.get("replacing", "") if "anyway" in fields else kept["replaces"],
                confirmed="anyway" in fields,
                side=NOBODY if action == "use" else "",
            )
            saved = await run_in_threadpool(rule_saving.keep, session, library, keeping)
            kept = {"source": saved["name"], "replaces": saved["version"], "opened_as": form.title}
            shown["said"] = saved["said"]
    except NameTaken as taken:
        shown |= {"conflict": taken, "action": fields.get("do") or fields.get("anyway")}
    except Refusal as refusal:
        shown["problem"] = str(refusal)
    return await run_in_threadpool(_page, session, library, form, kept, **shown)


def _highest_level(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", typed.strip()) or not 1 <= int(typed) <= limits.CLASS_LEVELS:
        raise Refusal(f"A class has from 1 to {limits.CLASS_LEVELS} levels.")
    return int(typed)


def _file_name(title: str, kept: dict[str, str]) -> str:
    """Under another title it is another class, and the one that was opened stays."""
    if kept["source"] and kept["opened_as"] == title:
        return kept["source"]
    return f"our-{slug(title, 40)}"


def _page(
    session: Session, library: RuleLibrary, form: class_form.ClassForm, kept: dict[str, str], **shown: Any
) -> HTMLResponse:
    return render(
        session,
        "workshop/class.html",
        form=form,
        kept=kept,
        boxes=class_form.BOXES,
        classes=library.callings("class"),
        powers=sorted(
            each.heading.title.lower() for each in files.of_sort("power").values() if each.heading.sort == "power"
        ),
        most_levels=limits.CLASS_LEVELS,
        most_columns=limits.CLASS_COLUMNS,
        **dict.fromkeys(("problem", "conflict", "said", "marked", "reading")) | shown,
    )
