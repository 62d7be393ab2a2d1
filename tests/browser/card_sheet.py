"""Draws the sheet of card faces that pictures are made from, with the table's own code.

After a change to the faces: python -m tests.browser.card_sheet
"""

from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image

from game.engine.cards import RANKS, SUITS
from game.reviews.pictures.faces import FACE_HEIGHT, FACE_WIDTH, SHEET
from game.reviews.pictures.painter import SLOT
from tests.support.browser import chromium

SCRIPTS = Path(__file__).parents[2] / "frontend" / "static" / "js"

_DRAW = """async ({ ranks, suits, width, height, slot }) => {
  const { cardFace, foundationFace } = await import("/board/faces.js");
  const { LARGE } = await import("/board/shapes.js");
  document.body.style = `margin: 0; display: grid;
    grid-template: repeat(${suits.length}, ${height}px) / repeat(${ranks.length + 1}, ${width}px)`;
  for (const suit of suits) {
    for (const rank of ranks) {
      const face = new Image(width, height);
      face.src = cardFace(rank + suit, LARGE).slice('url("'.length, -'")'.length);
      face.style.background = "#fffefb";
      await document.body.appendChild(face).decode();
    }
    const home = document.body.appendChild(document.createElement("div"));
    home.style = `display: grid; background: ${slot}; color: #5b6c82`;
    home.innerHTML = foundationFace(suit);
  }
}"""


def drawn_sheet(browser):
    size = {"width": FACE_WIDTH * (len(RANKS) + 1), "height": FACE_HEIGHT * len(SUITS)}
    with browser.new_context(viewport=size) as context:
        page = context.new_page()
        page.route(
            "**/*", lambda route: route.fulfill(body="<!doctype html>", content_type="text/html")
        )
        page.route(
            "**/*.js",
            lambda route: route.fulfill(path=f"{SCRIPTS}{urlsplit(route.request.url).path}"),
        )
        page.goto("http://localhost/")
        faces = {"ranks": RANKS, "suits": SUITS, "width": FACE_WIDTH, "height": FACE_HEIGHT}
        page.evaluate(_DRAW, faces | {"slot": SLOT})
        return Image.open(BytesIO(page.screenshot())).convert("RGB")


if __name__ == "__main__":
    with chromium() as browser:
        drawn_sheet(browser).save(SHEET, optimize=True)
