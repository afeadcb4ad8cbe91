"""Turn a notebook, as JupyterLab shows it, into the form that the site is built from."""

import posixpath
import re
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools.notebooks import is_spent_progress_bar, tags
from tools.site.layout import DEEPER
from tools.site.omissions import GONE, without_mentions

LINK = re.compile(r"\[([^\[\]]+)\]\(([^():#\s]+)\.(?:ipynb|md)(?:#[^)]*)?\)")
CHAPTER = re.compile(r"\b([Cc]hapter) \d+")
OMITTED = {"chapter": "an omitted chapter", "Chapter": "An omitted chapter"}
DROPDOWN = re.compile(r"^:::\{dropdown\} (Hint|Solution)\n(.*?)\n:::$", re.DOTALL | re.MULTILINE)
CAPTION_PREFIX = "**Figure.** "


def dropped_pages(root: Path, kept: Iterable[str]) -> set[str]:
    """Return the pages in book/ that are not among these."""
    files = [*root.glob("book/**/*.ipynb"), *root.glob("book/**/*.md")]
    return {path.relative_to(root).with_suffix("").as_posix() for path in files} - set(kept)


def mend_links(text: str, page: str, numbers: dict[str, int | None], dropped: set[str]) -> str:
    """Renumber links to chapters that were moved, and remove those that were dropped."""

    def mend(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), link[2]))
        if target in dropped:
            is_chapter = CHAPTER.search(link[1]) or posixpath.basename(target)[0].isdigit()
            # A chapter may build on an earlier one, so its sentence must stay.
            builds_on_it = numbers.get(page) and target < page
            if is_chapter and not builds_on_it:
                return GONE
            return CHAPTER.sub(lambda chapter: OMITTED[chapter[1]], link[1])
        if number := numbers.get(target):
            return CHAPTER.sub(rf"\1 {number}", link[0], count=1)
        return link[0]

    return without_mentions(LINK.sub(mend, text))


def mend_notebook(notebook: NotebookNode, mend: Callable[[str], str], outputs: bool = True) -> None:
    """Pass a notebook's Markdown through `mend`."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = mend(cell.source)
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if outputs and "text/markdown" in data:
                data["text/markdown"] = mend(data["text/markdown"])


def output_cell(outputs: list[NotebookNode], *cell_tags: str, **mystnb: object) -> NotebookNode:
    """Make a cell that shows outputs and no code."""
    metadata = {"tags": ["remove-input", *cell_tags], "mystnb": mystnb}
    source = "pass"  # never shown, but myst-nb drops a cell that has no source
    return nbformat.v4.new_code_cell(source, outputs=outputs, metadata=metadata)


def split_cell(cell: NotebookNode) -> list[NotebookNode]:
    """Give each figure and derivation a cell of its own, which is what myst-nb can caption."""
    if "hide-input" in tags(cell):
        prompts = {"code_prompt_show": "Show the code", "code_prompt_hide": "Hide the code"}
        cell.metadata.mystnb = prompts | cell.metadata.get("mystnb", {})
    folded = sorted(tags(cell) & {"hide-cell", "hide-output", "remove-cell", "remove-output"})
    outputs, cell.outputs = cell.outputs, []
    cells = [cell]
    for output in outputs:
        about = output.get("metadata", {})
        if "caption" in about:
            caption = output.data["text/markdown"].removeprefix(CAPTION_PREFIX)
            cells[-1].metadata.mystnb["figure"] = {"caption": caption}
        elif "figure" in about:
            # A live figure lies over the cell's first still one, and not over its code.
            labs = [tag for tag in tags(cell) if tag.startswith("lab-")]
            cell.metadata.tags = sorted(tags(cell).difference(labs))
            alt = {"alt": output.data["text/plain"]}
            cells.append(output_cell([output], *folded, *labs, image=alt))
        elif "derivation" in about:
            cells.append(output_cell([output], *folded, "derivation"))
        elif not is_spent_progress_bar(output):
            if len(cells) > 1:
                cells.append(output_cell([], *folded))
            cells[-1].outputs.append(output)
    return cells


def plain_folds(text: str) -> str:
    """Turn hints and solutions into HTML folds, which can hold code cells as well.

    The notebooks cannot use those: JupyterLab leaves the mathematics in them untypeset.
    """
    return DROPDOWN.sub(r"<details><summary>\1</summary>\n\n\2\n\n</details>", text)


def fold_solutions(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Put a solution's code and output inside the fold that holds its text."""
    for cell in cells:  # the PDF knows a solution by its fold
        is_text = cell.cell_type == "markdown" and "solution" in tags(cell)
        if is_text and "<summary>Solution</summary>" not in cell.source:
            cell.source = f"<details><summary>Solution</summary>\n\n{cell.source}\n\n</details>"
    folded: list[NotebookNode] = []
    for is_solution, group in groupby(cells, is_solution_code):
        if not is_solution:
            folded += group
            continue
        text = folded[-1] if folded else nbformat.v4.new_markdown_cell()
        if "solution" in tags(text) and text.source.rstrip().endswith("</details>"):
            text.source = text.source.rstrip().removesuffix("</details>")
        else:
            folded.append(nbformat.v4.new_markdown_cell("<details><summary>Solution</summary>"))
        folded += [*group, nbformat.v4.new_markdown_cell("</details>")]
    return folded


def is_solution_code(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and "solution" in tags(cell)


def mark_deeper(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Mark the headings of the cells tagged `deeper`. Those under no heading get a plain fold."""
    marked: list[NotebookNode] = []
    for is_deeper, group in groupby(cells, lambda cell: "deeper" in tags(cell)):
        run = list(group)
        if is_deeper and run[0].cell_type == "markdown" and run[0].source.startswith("##"):
            for cell in run:
                if cell.cell_type == "markdown":
                    cell.source = re.sub(r"\A##+ .*", rf"\g<0>\n\n{DEEPER}\n", cell.source)
        elif is_deeper:
            ends = '<details class="deeper"><summary>For a second reading.</summary>', "</details>"
            first, last = map(nbformat.v4.new_markdown_cell, ends)
            run = [first, *run, last]
        marked += run
    return marked


def for_site(text: str, mend: Callable[[str], str]) -> str:
    """Rewrite a notebook's JSON for the site, passing all its Markdown through `mend`."""
    notebook = nbformat.reads(text, 4)
    mend_notebook(notebook, lambda text: plain_folds(mend(text)))
    cells = []
    for cell in fold_solutions(mark_deeper(notebook.cells)):
        cells += split_cell(cell) if cell.cell_type == "code" else [cell]
    notebook.cells = cells
    notebook.nbformat_minor = 5  # the new cells have ids
    return str(nbformat.writes(nbformat.validator.normalize(notebook)[1]))
