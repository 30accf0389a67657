"""The results as one page that works offline. See docs/report.md."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from wiremark.report import units
from wiremark.report.advice import Question
from wiremark.report.charts.family import families
from wiremark.report.charts.look import IN_THE_DARK
from wiremark.report.html.packing import Figures, chart_library, packed
from wiremark.report.html.sections import SECTIONS, Page
from wiremark.report.layout import printable
from wiremark.report.origins import origins, scope
from wiremark.results.model import Results

# With more cells than this, the page opens on its first dataset.
_MOST_SHOWN_AT_ONCE = 30
_COMMAND = re.compile(r"`(wiremark [a-z]+)`")


def html_report(results: Results, question: Question) -> str:
    page, figures = Page(results, question, families(results)), Figures()
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_visible,
    )
    environment.globals |= {"results": results, "units": units, "figures": figures}
    environment.filters["sentence"] = _sentence
    fitting = [section for section in SECTIONS if section.in_a_study or not results.study]
    shown = [(section, found) for section in fitting if (found := section.content(page))]
    return environment.get_template("page.html").render(
        sections=[
            (section, environment.get_template(f"{section.name}.html").render(content))
            for section, content in shown
        ],
        doubts=page.doubts,
        scope=scope(results),
        origins=origins(results),
        languages=list(dict.fromkeys(cell.language for cell in results.cells)),
        wire_formats=sorted({cell.wire_format for cell in results.cells if not cell.floor}),
        one_dataset_at_first=len(results.cells) > _MOST_SHOWN_AT_ONCE and not results.study,
        dark_colours=IN_THE_DARK,
        library=packed(chart_library()),
    )


def _sentence(text: str) -> Markup:
    """Sentences are written for a terminal, where a command stands between backquotes."""
    # As a plain string, or Markup would escape the tags that are put in.
    return Markup(_COMMAND.sub(r"<code>\1</code>", str(escape(printable(text)))))


def _visible(value: object) -> object:
    """Control characters in plain text are spelled out. Markup, a subclass, is ours."""
    return printable(value) if type(value) is str else value
