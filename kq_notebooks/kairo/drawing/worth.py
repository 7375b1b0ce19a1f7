"""The picture of a valuation."""

from ...core.text import Text, decimal
from ...drawing.charts import chart
from ..analysis.valuation.results import Estimate, Worth, picking
from ..rules.cards import TRACK_PRICE


def worth_png(worth: Worth) -> bytes:
    track = Estimate(*(TRACK_PRICE * number for number in worth.pound))
    groups = {
        ("cards", "#8fc1ab"): {card.words.say("en"): gain for card, gain in worth.cards.items()},
        ("places", "#f0b678"): {str(picking(n)): gain for n, gain in enumerate(worth.places[:-1])},
        ("cash", "#b9a6e3"): {str(Text("kairo.valuation.chart.more", pounds=TRACK_PRICE)): track},
    }
    labels = [label for gains in groups.values() for label in gains]
    title = Text("kairo.valuation.chart.title", seat=worth.seat, pounds=decimal(worth.prizes[0], "en", 0))
    figure, axes = chart(str(title), str(Text("kairo.valuation.chart.axis")), "", 1.7 + 0.38 * len(labels))
    for (kind, colour), gains in groups.items():
        values, errors = ([100 * gain[part] for gain in gains.values()] for part in (0, 1))
        legend = str(Text(f"kairo.valuation.chart.{kind}"))
        axes.barh(list(gains), values, 0.6, xerr=errors, color=colour, capsize=4, label=legend)
    axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=len(groups), frameon=False)
    return figure.png()
