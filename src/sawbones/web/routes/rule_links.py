"""Sharing a rule as a post or a link, and opening one. That stores nothing: adopting is the workshop's "Use it"."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from sawbones.errors import Refusal
from sawbones.posts import parcels
from sawbones.text.sentences import slug
from sawbones.web.lab import forms, rule_links
from sawbones.web.lab.responses import CurrentRules, Posted, fragment, usual_fall
from sawbones.web.lab.workers import QUICK, SLOW
from sawbones.web.pages import download, render
from sawbones.web.session import CurrentSession

router = APIRouter(prefix="/rule")


@router.get("")
def linked_rule(session: CurrentSession, edited: bool = False) -> HTMLResponse:
    QUICK.start()
    SLOW.start()
    return render(session, "rule_link/page.html", fields=usual_fall(), is_edited=edited)


@router.post("/read")
async def read(request: Request, library: CurrentRules, fields: Posted) -> HTMLResponse:
    from sawbones.web.lab import rule_sharing

    parcel = rule_links.unpack(fields.get("packed", ""))
    reading = await QUICK.run(request.is_disconnected, rule_sharing.checked, parcel)
    return fragment("rule_link/read.html", reading=reading, parcel=parcel, offer=rule_sharing.offer(library, parcel))


@router.post("/post")
async def make_post(request: Request, library: CurrentRules, fields: Posted) -> Response:
    """Of the workshop's draft, or else of the first of the odds page's rules."""
    from sawbones.web.lab import fall_odds, rule_sharing

    is_draft = "text" in fields
    if is_draft and "compares" not in fields:
        fields |= {"compares": "yes", "rule0": library.usual()}
    chosen = [value for name, value in forms.about_rules(fields).items() if name.startswith("rule")]
    rules = await run_in_threadpool(forms.rules, library, fields) if chosen or not is_draft else []
    rule, *compared = [forms.draft_parcel(fields).rule, *rules] if is_draft else rules
    fall = fall_odds.read_fall(usual_fall() | fields, library.round_seconds)
    with (await run_in_threadpool(parcels.gathered, rule)).in_force():  # a worker may have no data folder
        post = await SLOW.run(request.is_disconnected, rule_sharing.post_of, rule, compared, fall)
    if fields.get("as_page"):
        return download(post.page, f"{slug(rule.name, 50) or 'rule'}.html")
    others = library.death_rules() if is_draft and rule.heading.sort == "rule" else {}
    kept = {name: value for name, value in fields.items() if not (is_draft and name.startswith("rule"))}
    return fragment("rule_link/post.html", post=post, fields=kept, others=others, chosen=chosen)


@router.post("/link")
async def make_link(request: Request, session: CurrentSession, _: CurrentRules, fields: Posted) -> HTMLResponse:
    import segno

    from sawbones.web.lab import rule_editing

    rule = forms.draft_parcel(fields).rule
    await QUICK.run(request.is_disconnected, rule_editing.check, rule)
    extras = parcels.Parcel(rule).written_others()
    shown = {"rule": rule, "extras": extras, "is_fixed": bool(session.site)}
    if "site" in fields:
        try:
            rule_links.note_site_address(fields["site"])
        except Refusal as refusal:
            return fragment("rule_link/made.html", **shown, site=fields["site"], link="", problem=str(refusal))
    site = session.site or rule_links.site_address()
    link, code = site and rule_links.link(site, *parcels.gathered(rule)), ""
    with suppress(segno.DataOverflowError):
        code = link and segno.make(link, error="L").svg_data_uri(scale=3, light="#fff")
    return fragment("rule_link/made.html", **shown, site=site, link=link, code=code, problem="")
