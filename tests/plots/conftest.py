from itertools import combinations

import pytest
from matplotlib.text import Text


@pytest.fixture
def readable():
    """Draw the figure, and check that its labels are whole and keep clear of each other."""

    def check(ax):
        figure = ax.figure
        figure.set_dpi(72)
        figure.draw_without_rendering()
        texts = [ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts]
        texts += ax.get_legend().get_texts() if ax.get_legend() else []
        for axis in (ax.xaxis, ax.yaxis):
            low, high = sorted(axis.get_view_interval())
            texts += [tick.label1 for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]
        boxes = [(text.get_text(), Text.get_window_extent(text).extents) for text in texts if text.get_text()]
        width, height = figure.bbox.size
        assert [text for text, b in boxes if min(b[0], b[1], width - b[2], height - b[3]) < 0] == []
        overlapping = [
            (one, other)
            for (one, a), (other, b) in combinations([(text, box.tolist()) for text, box in boxes], 2)
            if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
        ]
        assert overlapping == []
        return ax

    return check
