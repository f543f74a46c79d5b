"""What the page can ask. Each question yields the parts of its answer, the quickest first.

Integers go as text, since JavaScript would round the large ones.
"""

from collections.abc import Callable

from scrabblomics.web.questions import answers, catalog, files, menu, rack, terms
from scrabblomics.web.questions.asked import Asked, Parts

#: These read back what the page sent from a file of their own making, and take no formula or scoring.
OF_UPLOADS: dict[str, Callable[[Asked], Parts]] = {"read-table": rack.read, "identify": catalog.identified}

QUESTIONS = OF_UPLOADS | {
    "menu": menu.menu,
    "rack": rack.rack,
    "cycles": answers.cycles,
    "graph": answers.graph,
    "counts": answers.counts,
    "spell": answers.spell,
    "terms": terms.terms,
    "count": terms.counted,
    "figure": files.shown_figure,
    "save-table": files.table,
    "save-figure": files.figure,
    "save-bfile": files.bfile,
    "save-csv": files.csv,
    "save-report": files.report,
}
