"""`sawbones serve`."""

import click


@click.command()
@click.argument("campaign", required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="Usually 8020, or a free port if that is taken.")
@click.option("--no-browser", is_flag=True, help="Print the link and do not open it.")
@click.option("--lan", is_flag=True, help="Let players' phones on the same network follow the fight.")
@click.option("--address", metavar="URL", help="Seat players far away, through a tunnel or a proxy at this address.")
@click.option(
    "--new-links", is_flag=True, help="Replace the referee's and the players' links. The old ones stop working."
)
def serve(
    campaign: str | None, port: int | None, no_browser: bool, lan: bool, address: str | None, new_links: bool
) -> None:
    """Open the table page, on the campaign last open unless you name one.

    A CAMPAIGN that does not exist is made. Ctrl+C stops it, and everything is already saved.
    """
    from sawbones.campaign import Campaign
    from sawbones.campaign.storage import paths
    from sawbones.web import server
    from sawbones.web.proxies import Address

    far = None if address is None else Address.read(address)
    if far and port is None:
        port = server.USUAL_PORT  # on any other, the tunnel would lead to whatever has taken this one
    path = paths.campaign_path(campaign) if campaign else paths.last_open()
    with server.listen(port, lan) as listener:
        opened = Campaign(path) if path.exists() else Campaign.create(path)
        server.serve(opened, listener, not no_browser, lan, far, new_links)
