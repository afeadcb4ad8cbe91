"""Read a chapter's title, equation numbers and exercises. CONTRIBUTING.md describes their form."""

import re
from dataclasses import dataclass, field

from nbformat import NotebookNode

from tools.checking.equations import equations
from tools.notebooks import tags, text_of

EXERCISE = re.compile(
    r"#+ Exercise (?P<number>\d+)[.:] (?P<title>.*)\s+(?:\*(?P<kind>[^·*]+) ·.*\s+)?"
    r"(?P<question>(?s:.*?))\s*(?::::\{dropdown\} Hint\n(?P<hint>(?s:.*))\n:::\s*)?\Z"
)
CHECK = re.compile(r"""(?m)^check\((\w+)(?:, ["'](\w+)["'])?\)""")


@dataclass
class ChapterExercise:
    """An exercise as a chapter sets it. Its texts are MyST Markdown."""

    number: int
    title: str
    kind: str
    question: str
    hint: str
    stubs: list[NotebookNode] = field(default_factory=list)
    solution: list[NotebookNode] = field(default_factory=list)

    @property
    def checks(self) -> list[str]:
        """The names of the instant checks that its stubs call."""
        calls = [call for cell in self.stubs for call in CHECK.findall(cell.source)]
        return [name or function for function, name in calls]


def title(notebook: NotebookNode) -> str:
    """Return a chapter's first heading."""
    heading = re.search(r"(?m)^#+ (.*)", text_of(notebook))
    return heading[1] if heading else ""


def equation_numbers(notebook: NotebookNode, chapter: int | None) -> dict[str, str]:
    """Return the number that the site gives to each labelled equation, such as "2.1"."""
    prefix = f"{chapter}." if chapter else ""
    labelled = enumerate(equations(text_of(notebook)), 1)
    return {label: f"{prefix}{number}" for number, (label, _) in labelled}


def exercises(notebook: NotebookNode) -> list[ChapterExercise]:
    """Return a chapter's exercises, each with the cells that follow it."""
    found: list[ChapterExercise] = []
    current = None
    for cell in notebook.cells:
        if "exercise" in tags(cell) and (parts := EXERCISE.match(cell.source.lstrip())):
            number, name, kind, question, hint = parts.groups("")
            current = ChapterExercise(int(number), name.strip(), kind, question, hint)
            found.append(current)
        elif current and "solution" in tags(cell):
            current.solution.append(cell)
        elif current and cell.cell_type == "code":
            current.stubs.append(cell)
        else:
            current = None
    return found
