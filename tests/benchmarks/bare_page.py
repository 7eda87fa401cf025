"""The yardstick for the app: a Panel page with sliders, a table and a chart, and nothing behind them."""

import sys

import pandas as pd
import panel as pn
import panel_material_ui as pmui
from bokeh.plotting import figure


def page():
    pn.extension("tabulator")
    sliders = [pmui.IntSlider(label=label, start=1, end=24, value=12) for label in ("Tracts", *"ABCD")]
    table, chart = pn.widgets.Tabulator(show_index=False), figure(height=300)
    line = chart.line([0], [0])

    def show(rows):
        table.value = pd.DataFrame({"name": [f"Row {n} of {rows}" for n in range(rows)], "n": range(rows)})
        line.data_source.data = {"x": list(range(rows)), "y": [n * n for n in range(rows)]}

    show(12)
    sliders[0].param.watch(lambda event: show(event.new), "value_throttled")
    return pmui.Page(title="Bare", sidebar=sliders, main=[table, pn.pane.Bokeh(chart)])


if __name__ == "__main__":
    port = int(sys.argv[1])
    pn.serve(
        page, port=port, address="127.0.0.1", websocket_origin=f"127.0.0.1:{port}", show=False, verbose=False
    )
