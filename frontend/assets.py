"""The static files that a browser stores for play with no network."""

from frontend.packs import fetched_for


def offline_files() -> list[str]:
    """Those of the table and of the guides."""
    frame = ("css/tokens.css", "css/base.css", "css/components.css", "js/theme.js")
    guides = ("css/site.css", "css/pictures.css", "css/guides.css")
    every_page = ("js/page.js", "js/offline/upkeep.js")
    modules = fetched_for(
        *every_page, "js/pages/table.js", "js/site/cards.js", "js/offline/reasons.js"
    )
    images = ("img/icons.svg", "img/logo.svg")
    return [*frame, *guides, *images, "css/table-page.css", *modules, "js/offline/deals.json"]


def tour_files() -> list[str]:
    """What the tour needs offline besides those. Only a browser that opens the tour stores them."""
    modules = fetched_for("js/pages/tour.js", "js/tour/at-table.js")
    return sorted({"css/tour.css", *modules}.difference(offline_files()))
