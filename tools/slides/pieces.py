"""What a deck can quote from a chapter, and under which label."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

from nbformat import NotebookNode

from tools.chapter import equation_numbers
from tools.checking.claims import squeeze
from tools.checking.equations import equations
from tools.notebooks import COLLAPSED, tags
from tools.site.pages import CAPTION_PREFIX
from tools.slides.markup import blocks, code, html, inline

STATEMENT = re.compile(r"\*\*(Theorem|Lemma|Proposition|Corollary)")
STEPS = '<table class="steps">'
EQUATION_END = re.compile(r"[.,]?(\s*(?:\\end\{\w+\})?\s*)\$\$(?= \()")
OPTION = re.compile(r":::\{dropdown\} (.*)\n(.*)\n:::")


@dataclass(frozen=True)
class Piece:
    """A part of a chapter. A deck asks for it by its label, or by words that only that holds."""

    kind: str
    label: str
    html: str


def table(source: str) -> str:
    """Render a table. One of steps and reasons appears a line at a time."""
    if not source.startswith("| Step | Why |"):
        return html(source)
    if len(source.splitlines()) > 8:  # a long one saves height, with limits beside its sums
        source = source.replace(r"\sum_", r"\textstyle\sum_").replace(r"\frac", r"\dfrac")
    _, _, first, *rows = html(source).split("<tr>")  # without the headings
    return f"{STEPS}<tbody><tr>" + '<tr class="fragment">'.join([first, *rows])


def question(source: str) -> str:
    """Render a question. The right option is marked on the next key, and the notes say why."""
    options = OPTION.findall(source)
    right = ' class="fragment custom right"'
    items = [f"<li{right * why.startswith('**Yes')}>{inline(text)}</li>" for text, why in options]
    notes = html("\n\n".join(f"{text[:2]} {why}" for text, why in options))
    stem = re.sub(r"\*\*Question \d+\.\*\*", "", source.partition(":::")[0])
    return f'{html(stem)}<ul class="options">{"".join(items)}</ul><aside>{notes}</aside>'


def prose_pieces(text: str, numbers: dict[str, str]) -> Iterator[Piece]:
    """Yield a cell's equations, tables and boxes. A theorem's equation brings its hypotheses."""
    hypotheses = ""
    for kind, source in blocks(text):
        if kind == "math_block_label":
            ((label, _),) = equations(source)
            # The comma or full stop at its end belongs to the chapter's sentence.
            numbered = EQUATION_END.sub(rf"\1\\tag{{{numbers[label]}}} $$", source, count=1)
            yield Piece("equation", label, html(f"{hypotheses}\n\n{numbered}"))
        elif kind == "table":
            yield Piece("table", source, table(source))
        elif kind == "colon_fence" and source.startswith(":::{admonition}"):
            yield Piece("box", source.removeprefix(":::{admonition} "), html(source))
        if STATEMENT.match(source):
            hypotheses = source
        elif kind == "math_block_label" or source.startswith(("**Proof", "#")):
            hypotheses = ""
        elif hypotheses:
            hypotheses += f"\n\n{source}"


def plain_text(output: NotebookNode) -> str:
    """Return what a cell printed, or its last value. Warnings and pictures are left out."""
    if output.output_type == "execute_result":
        return str(output.data.get("text/plain", ""))
    return str(output.text) if output.get("name") == "stdout" else ""


def code_pieces(cell: NotebookNode, prepare: Callable[[str], str]) -> Iterator[Piece]:
    """Yield an open cell's code and what it prints, and any cell's figures and listings."""
    if not tags(cell) & COLLAPSED:
        label = f"program {cell.source}" if "program" in tags(cell) else cell.source
        yield Piece("code", label, code(cell.source))
        if printed := "".join(map(plain_text, cell.outputs)):
            yield Piece("output", label, f'<pre class="output">{escape(printed.rstrip())}</pre>')
    picture = ""
    for output in cell.outputs:
        data, about = output.get("data", {}), output.get("metadata", {})
        text = data.get("text/markdown", "")
        if "figure" in about or "image/png" in data:
            source = f"data:image/png;base64,{data.get('image/png')}"
            still = f'<img src="{source}" alt="{escape(data.get("text/plain", ""))}">'
            picture = data.get("text/html", still)
        elif "caption" in about:
            caption = text.removeprefix(CAPTION_PREFIX)
            notes = f"<aside>{html(prepare(caption))}</aside>"
            yield Piece("figure", caption, f"<figure>{picture}</figure>{notes}")
            picture = ""
        elif "derivation" in about:
            yield Piece("derivation", about["derivation"], table(prepare(text)))
        elif text.startswith("```python\n"):
            for definition in text.removeprefix("```python\n").removesuffix("```").split("\n\n\n"):
                if name := re.search(r"(?m)^(?:def|class) (\w+)", definition):
                    yield Piece("listing", name[1], code(definition))
    if picture:  # with no caption, as from `plt.show()`
        yield Piece("figure", cell.source, f"<figure>{picture}</figure>")


def pieces(notebook: NotebookNode, chapter: int, mend: Callable[[str], str]) -> list[Piece]:
    """Return all that a deck may quote, with the site's equation numbers. Never a solution."""
    numbers = equation_numbers(notebook, chapter)

    def prepare(text: str) -> str:
        text = re.sub(r"\[([^\[\]]+)\]\([^()\s]+\)", r"\1", mend(text))  # a slide has no links
        return re.sub(r"\{eq\}`(.*?)`", lambda label: f"({numbers[label[1]]})", text)

    found: list[Piece] = []
    for cell in notebook.cells:
        if "solution" in tags(cell):
            continue
        if "question" in tags(cell):
            found.append(Piece("question", cell.source, question(prepare(cell.source))))
        elif cell.cell_type == "markdown":
            found += prose_pieces(prepare(cell.source), numbers)
        elif cell.cell_type == "code":
            found += code_pieces(cell, prepare)
    return found


def find(available: list[Piece], kind: str, label: str) -> Piece:
    """Return the one piece that a label means, or raise `LookupError`."""
    if kind == "program":
        kind, label = "code", "program import"
    elif kind == "question" and label.isdigit():
        label = f"**Question {label}.**"
    alike = [piece for piece in available if piece.kind == kind]
    matches = [piece for piece in alike if piece.label == label]
    if kind not in ("equation", "listing"):  # their labels are names, and must be given whole
        matches = matches or [piece for piece in alike if squeeze(label) in squeeze(piece.label)]
    if len(matches) != 1:
        choices = "".join(f"\n    {squeeze(piece.label)[:90]}" for piece in matches or alike)
        problem = "more than one" if matches else "no such"
        raise LookupError(f"the chapter has {problem} {kind}. It has:{choices or ' none'}")
    return matches[0]
