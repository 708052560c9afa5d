"""`sawbones campaigns`, `copy`, `backups` and `restore`."""

from pathlib import Path

import click

from sawbones.campaign import Campaign
from sawbones.campaign.storage import backups as kept
from sawbones.campaign.storage import paths
from sawbones.cli.options import answer, json_option, print_json


@click.command()
@json_option
def campaigns(as_json: bool) -> None:
    """List the campaigns in your data folder, the last played first."""
    found = paths.campaigns()
    if as_json:
        print_json([{"name": paths.title_of(path), "path": str(path)} for path in found])
    else:
        click.echo("\n".join([f"In {paths.campaigns_folder()}:", *(f"  {paths.title_of(path)}" for path in found)]))


@click.command()
@click.argument("campaign")
@click.argument("to")
@click.option("--force", is_flag=True, help="Overwrite a file that is there.")
@json_option
def copy(campaign: str, to: str, force: bool, as_json: bool) -> None:
    """Save a whole, checked copy of a campaign, even while it is being played.

    TO is a title in your data folder, a file or a folder.
    """
    with Campaign(campaign) as opened:
        is_folder = Path(to).name != to and Path(to).is_dir()
        path = opened.save_copy(Path(to) / opened.path.name if is_folder else to, overwrite=force)
    answer(as_json, {"path": str(path)}, f"Saved a copy as {path}")


@click.command()
@click.argument("campaign")
@click.option("--now", is_flag=True, help="Make a backup first.")
@json_option
def backups(campaign: str, now: bool, as_json: bool) -> None:
    """List a campaign's backups, the newest first."""
    path = paths.campaign_path(campaign)
    if now:
        with Campaign(path) as opened:
            opened.part_from_original()
        kept.back_up(path)
    deleted, rows, lines = kept.of_deleted(path), [], []
    for number, each in enumerate(kept.backups(path) + deleted, 1):
        made = kept.made_at(each).astimezone()
        whose = "  (a deleted campaign of this name)" if each in deleted else ""
        rows.append({"number": number, "made": made.isoformat(), "path": str(each), "deleted": each in deleted})
        lines.append(f"{number:>3}  {made:%Y-%m-%d %H:%M}  {each}{whose}")
    answer(as_json, rows, "\n".join(lines) or "No backups yet.")


@click.command()
@click.argument("campaign")
@click.argument("number", type=int, required=False)
@json_option
def restore(campaign: str, number: int | None, as_json: bool) -> None:
    """Bring back a backup. The file that it replaces is kept.

    NUMBER is as `sawbones backups` lists it. Without one, it is the newest backup that is sound.
    """
    backup, path, replaced = kept.restore(paths.campaign_path(campaign), number)
    if as_json:
        print_json({"restored": str(backup), "path": str(path), "replaced": replaced and str(replaced)})
        return
    click.echo(
        f'Restored the backup of {kept.made_at(backup).astimezone():%Y-%m-%d %H:%M}, as "{paths.title_of(path)}".'
    )
    if replaced:
        click.echo(f"The file that it replaced is at {replaced}")
    if kept.of_deleted(path):
        click.echo(f'A deleted campaign had this name too. For the number of its backup: sawbones backups "{campaign}"')
