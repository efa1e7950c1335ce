from matplotlib.image import imread

from simulator.reports.plots import Curve, Panel, draw


def test_a_legend_of_long_labels_stays_inside_the_picture(tmp_path):
    labels = [f'hybrid(policy="entropy(few={few})", model="adaptive")' for few in (3, 30, 300)]
    curves = [Curve(label, {1: {"mean": 1}, 2: {"mean": 2}}) for label in labels]
    draw([Panel("Effort", "Conversation", curves)], tmp_path / "plot.png")
    assert (imread(tmp_path / "plot.png")[:, [0, 1, 2, -3, -2, -1]] == 1).all()
