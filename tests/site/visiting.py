"""Open a page in the browser, and note all that goes wrong."""

from tools import ROOT
from tools.book.contents import read_book
from tools.support.browser import TYPESET

SITE = ROOT / "_build" / "html"
PAGES = list(read_book(ROOT).numbers)

UNTYPESET = r"""() => {
  const article = document.querySelector("article").cloneNode(true);
  const errors = [...article.querySelectorAll("mjx-merror, .math:not(:has(mjx-container))")];
  const notProse = "pre, code, .cm-editor, .sig, mjx-container, style";
  article.querySelectorAll(notProse).forEach((e) => e.remove());
  const leftovers = article.textContent.match(/.{0,30}(\$|\\[a-zA-Z([]|:::|\{eq\}|\*\*\w).{0,30}/g);
  return [...errors.map((error) => error.textContent), ...(leftovers ?? [])];
}"""


class Visit:
    def __init__(self, browser, base, page, width=1400, theme="light", **options):
        viewport = {"width": width, "height": 900}
        self.tab = browser.new_page(viewport=viewport, color_scheme=theme, **options)
        self.base, self.problems, self.responses = base, [], []
        self.tab.route(lambda url: not url.startswith(base), self.refuse)
        self.tab.on("pageerror", lambda error: self.problems.append(f"script error: {error}"))
        self.tab.on("console", self.note_error)
        self.tab.on("response", self.responses.append)
        self.tab.goto(f"{base}/{page}.html")
        self.tab.evaluate(TYPESET)

    def refuse(self, route):
        self.problems.append(f"outside request: {route.request.url}")
        route.abort()

    def note_error(self, message):
        if message.type == "error" and not message.location["url"].endswith("favicon.ico"):
            self.problems.append(f"{message.text} at {message.location['url']}")

    def unfold(self):
        self.tab.evaluate("document.querySelectorAll('article details').forEach(d => d.open = 1)")
        # A fold fades in, and colours that are measured meanwhile are too faint.
        self.tab.evaluate("document.getAnimations().forEach(fade => fade.finish())")

    def faults(self):
        """Return the failed requests and scripts, the raw TeX and the broken pictures."""
        broken = "[...document.images].filter(i => !i.naturalWidth).map(i => i.src.slice(0, 99))"
        return self.problems + self.tab.evaluate(UNTYPESET) + self.tab.evaluate(broken)
