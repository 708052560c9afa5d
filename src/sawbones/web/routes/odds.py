"""How deadly is it? Exact odds, simulations and their charts."""

import json
from typing import TYPE_CHECKING, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from sawbones.campaign.state import FOES, PARTY
from sawbones.catalog.bestiary import example_foes
from sawbones.catalog.statlines.writing import example_numbers
from sawbones.rules import games
from sawbones.text.sentences import slug
from sawbones.web.lab import forms
from sawbones.web.lab.responses import CurrentRules, Posted, fragment, usual_fall
from sawbones.web.lab.rule_library import SIDE, RuleLibrary
from sawbones.web.lab.runs import CHARTS, RUNS, Busy, Run
from sawbones.web.lab.workers import QUICK, SLOW, finishes, start_for_simulations
from sawbones.web.pages import download, render
from sawbones.web.session import CurrentSession, Session

if TYPE_CHECKING:
    from sawbones.lab.jobs import AnyJob

    _Prepared = tuple[AnyJob, str, str]  # with who takes part, and the revision of the table if it started from that

router = APIRouter(prefix="/odds")
Way = Literal["fall", "compare", "power", "fight", "compare-fight", "career", "tune", "adventure", "dice"]
# The three questions, each with its ways of being asked. Dice stand apart.
_QUESTIONS = {
    "A fall": {"fall": "One blow", "compare": "Compare rules", "power": "Poison or spell"},
    "A fight": {"fight": "One fight", "compare-fight": "Compare rules", "career": "A career", "tune": "Tune it"},
    "An adventure": {"adventure": ""},
}

_TICKS = {"morale": "yes", "tends_foes": "yes", "hidden": "", "feud": "", "all": ""}
_FIGHT = {
    "source": "typed",
    "party": "2 Fighters: AC 4, HD 1, hp 6, D 1d8, CON 12\nCleric: AC 5, HD 1, hp 5, D 1d6, CON 11, WIS 14\n"
    "Thief: AC 7, HD 1, hp 3, D 1d6, CON 10",
    "foes": "5 goblins",
    "file": 'aid = "after"\n\n[[side]]\nname = "party"\nrule = "trossley"\n'
    'members = ["4 Fighters: AC 5, HD 1, D 1d8, CON 11"]\n\n[[side]]\nname = "orcs"\nmembers = ["4 orcs"]\n',
    "rule0": forms.OWN,
    "foes_rule": "",
    "house_rule": "",
    "house_values": "",
    "targets": "random",
    "foes_target": "random",
    "tending": "after",
    "ties": "",
    "count": "100000",
    "seed": "",
    **_TICKS,
}
_CAREER = _FIGHT | {"foes": "3 goblins\n\n2 orcs", "count": "10000", "length": "10", "rest": "7"}
_TUNE = _FIGHT | {"rule0": SIDE + PARTY, "count": "20000", "vary": FOES, "values": "", "measure": "any_death"}
_TUNE |= {"wanted": "1 in 10"}
_ADVENTURE = {
    "source": "key",
    "key": "1. Entrance: Empty.\n2. Guard room: 4 goblins.\n3. Larder: 2d4 giant rats.\n"
    "4. Great hall: Grub (AC 5, HD 2, hp 11, D 1d8, ML 9) and 2 goblins.",
    "level": "1",
    "losses": "2",
    "hp_left": "50",
    "wanderers": "",
    "route": "",
    "rule0": forms.OWN,
    "count": "10000",
    "seed": "",
}
_SIMULATIONS = {"fight": _FIGHT, "compare-fight": _FIGHT, "career": _CAREER, "tune": _TUNE, "adventure": _ADVENTURE}
_POWER = {"power": "power:poison", "cure": "", "user": ""}
_TEXTS = ("party", "foes", "file", "key")
_TO_COMPARE = ("trossley", "minus-ten", "death-saves")
_KINDS = {"png": "image/png", "svg": "image/svg+xml", "csv": "text/csv"}


def _filled(usual: dict[str, str], given: dict[str, str]) -> dict[str, str]:
    """A form that was sent leaves out the boxes that are not ticked, and the rules that were removed."""
    return usual | (dict.fromkeys([*_TICKS, "rule0"], "") if "sent" in given else {}) | given


def _examples(ask: Way) -> dict[str, str]:
    """In the game's own form, where the usual texts would be refused or misread."""

    if not (numbers := example_numbers()):
        return {}
    if ask == "adventure":
        return {"key": f"1. Entrance: Empty.\n2. Guard room: 4 {example_foes()}\n3. Great hall: 6 {example_foes()}"}
    party, foes = f"4 Adventurers: {numbers}", example_foes()
    sides = ((PARTY, party), (FOES, f"4 {foes}"))
    return {
        "party": party,
        "foes": f"3 {foes}\n\n2 {foes}" if ask == "career" else f"4 {foes}",
        "file": "\n".join(f'[[side]]\nname = "{name}"\nmembers = [{json.dumps(line)}]\n' for name, line in sides),
    }


@router.get("")
def odds_page(
    request: Request, session: CurrentSession, library: CurrentRules, ask: Way = "fall", rule: str = "", run: str = ""
) -> HTMLResponse:
    given = dict(request.query_params)
    first = rule.strip().lower() or SIDE + PARTY
    usual = usual_fall() | {"rule0": first, "all": "", "dice": "2d6"} | _POWER
    sources: dict[str, str] = {}
    if ask not in _SIMULATIONS:
        SLOW.start()
    elif ask == "adventure":
        from sawbones.web.lab import adventure_form

        start_for_simulations()
        with session.campaign.reading() as game:
            sources = adventure_form.sources(game)
            usual = _ADVENTURE | _examples(ask) | {"source": next(iter(sources))}
        if given.get("source") not in sources:
            given.pop("source", None)
    else:
        from sawbones.web.lab import fight_form

        start_for_simulations()
        with session.campaign.reading() as game:
            usual = _SIMULATIONS[ask] | _examples(ask) | fight_form.usual_fields(game, ask == "career")
        # These come with a question that was first asked in another way.
        if (ask, given.get("source")) == ("career", "table"):
            del given["source"]
        if (ask, given.get("rule0")) == ("tune", forms.OWN):
            del given["rule0"]
    if ask in ("compare", "compare-fight") and "sent" not in given:
        shown = (usual | given)["rule0"]
        shown = library.usual() if shown in (SIDE + PARTY, forms.OWN) else shown
        usual |= {f"rule{at}": name for at, name in enumerate(_TO_COMPARE, 1) if name != shown}
    texts = RUNS.texts_of(run)
    fields = _filled(usual, given) | texts
    slots = forms.slots(library, fields)
    return render(
        session,
        "odds/page.html",
        way=ask,
        questions=_QUESTIONS,
        sources=sources,
        has_party=usual.get("source") != "typed",
        simulates=ask in _SIMULATIONS,
        fields=fields,
        library=library,
        slots=slots,
        **(forms.about_power(library, fields) if ask == "power" else {}),
        own=forms.OWN,
        texts_of_run=texts,
    )


@router.post("/exact/{part}")
async def exact(
    request: Request, library: CurrentRules, fields: Posted, part: Literal["headline", "life", "grids"]
) -> HTMLResponse:
    from sawbones.web.lab import fall_odds

    rules = await run_in_threadpool(forms.rules, library, fields)
    work = {"headline": fall_odds.headline, "life": fall_odds.life, "grids": fall_odds.grids}[part]
    found = await SLOW.run(request.is_disconnected, work, rules, usual_fall() | fields, library.round_seconds)
    return fragment(f"odds/{part}.html", link=forms.about_rules(fields), **found)


@router.post("/power")
async def power(request: Request, library: CurrentRules, given: Posted) -> HTMLResponse:
    from sawbones.web.lab import fall_odds

    fields = usual_fall() | _POWER | given
    rule = (await run_in_threadpool(forms.rules, library, fields))[0]
    used = await run_in_threadpool(forms.power, library, fields)
    cure = forms.cure(library, fields)
    found = await SLOW.run(request.is_disconnected, fall_odds.of_power, rule, used, cure, fields, library.round_seconds)
    return fragment("magic/odds.html", **found)


@router.post("/dice")
async def dice(request: Request, fields: Posted) -> HTMLResponse:
    from sawbones.web.lab import fall_odds

    return fragment(
        "odds/dice.html", **await SLOW.run(request.is_disconnected, fall_odds.of_dice, fields.get("dice", ""))
    )


@router.post("/runs")
async def start(request: Request, session: CurrentSession, library: CurrentRules, given: Posted) -> dict[str, str]:
    ask = given.get("ask", "fight")
    fields = _filled(_SIMULATIONS.get(ask, _FIGHT), given) | {"ask": ask}
    prepare = _expedition if ask == "adventure" else _fights
    job, subject, revision = await prepare(request, session, library, fields)
    texts = {name: fields[name] for name in _TEXTS if name in fields}
    try:
        return {"run": await run_in_threadpool(RUNS.start, job, subject, revision, texts)}
    except Busy as busy:
        return {"busy": str(busy)}


async def _fights(request: Request, session: Session, library: RuleLibrary, fields: forms.Fields) -> "_Prepared":
    from sawbones.web.lab import fight_form, job_forms

    def look() -> tuple[fight_form.Scene, str]:
        with session.campaign.reading() as game:
            return fight_form.Scene(game, fields), session.campaign.revision

    ask = fields["ask"]
    scene, revision = await run_in_threadpool(look)
    foes_rule = library.find(fields["foes_rule"]) if fields["foes_rule"] else None
    fights = await QUICK.run(request.is_disconnected, fight_form.fights, scene, fields, foes_rule, ask == "career")
    with games.playing(fights[0].game):  # a fight file may name another
        rules = await run_in_threadpool(forms.rules, library, fields, fights[0].party.rule)
    job = job_forms.tuning(fields, fights[0], rules) if ask == "tune" else job_forms.job(fields, fights, rules, ask)
    return job, fight_form.subject(fights, scene.hidden), revision if fields["source"] in ("table", "party") else ""


async def _expedition(request: Request, session: Session, library: RuleLibrary, fields: forms.Fields) -> "_Prepared":
    from sawbones.web.lab import adventure_form, fight_form

    def look() -> tuple[adventure_form.Scene, str]:
        with session.campaign.reading() as game:
            return adventure_form.Scene(game, fields), session.campaign.revision

    scene, revision = await run_in_threadpool(look)
    adventure = scene.adventure or await QUICK.run(request.is_disconnected, adventure_form.read_key, scene, fields)
    rule, *_ = await run_in_threadpool(forms.rules, library, fields, scene.party.party.rule)
    return adventure_form.expedition(scene, adventure, fields, rule), fight_form.subject([scene.party], 0), revision


@router.get("/runs/{key}")
async def run_status(key: str, _: CurrentRules) -> dict[str, object]:
    run = RUNS.find(key)
    await finishes(run.running.task, 0.15)
    return await run_in_threadpool(_status, run)


def _status(run: Run) -> dict[str, object]:
    from sawbones.web.lab import results

    status = run.running.status
    found = status.model_dump(exclude={"reports"}) | {"finished": status.finished, "revision": run.revision}
    if status.state == "done":
        found["html"] = results.html(run, status.reports)
    return found


@router.post("/runs/{key}/stop")
def stop(key: str) -> dict[str, str]:
    RUNS.stop(key)
    return {}


@router.get("/charts/{key}.{form}")
async def chart_file(
    request: Request, session: CurrentSession, key: str, form: Literal["png", "svg", "csv"]
) -> Response:
    chart = CHARTS.find(key)
    name = f"{slug(chart.title, 60)}.{form}"
    if form == "png" and session.site:
        form = "svg"  # the site's shell turns it into the PNG that its name promises
    if form == "csv":
        data = await QUICK.run(request.is_disconnected, type(chart).csv, chart)
    else:
        data = await QUICK.run(request.is_disconnected, type(chart).image, chart, form)
    return download(data, name, _KINDS[form])
