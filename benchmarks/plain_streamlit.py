"""The baseline: the same three pictures drawn the plain Streamlit way, with three st.plotly_chart calls an epoch."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from playground import generate, train
from playground.learning.starts import tilted
from playground.settings.settings import DEFAULTS

st.set_page_config(layout="wide")
data = generate(noise=st.slider("Noise", 0.0, 2.0, 1.0), seed=DEFAULTS.seed)
X, y = data.training_rows
run = train(X, y, start=tilted(X, y, 0))
ends = np.array([data.X.min(axis=0), data.X.max(axis=0)])
slots = [column.empty() for column in st.columns(3)]

for epoch, (w0, w1, w2) in enumerate(run.weights):
    points = {"x": data.X[:, 0], "y": data.X[:, 1], "mode": "markers", "marker": {"color": data.y}}
    boundary = go.Scatter(x=ends[:, 0], y=-(w0 + w1 * ends[:, 0]) / w2, name="Boundary", mode="lines")
    plane = go.Surface(x=ends[:, 0], y=ends[:, 1], z=w0 + w1 * ends[:, 0] + w2 * ends[:, 1:], showscale=False)
    figures = [
        go.Figure([go.Scatter(**points), boundary], {"yaxis": {"range": ends[:, 1]}}),
        go.Figure([go.Scatter3d(z=w0 + data.X @ [w1, w2], **points), plane]),
        go.Figure(go.Scatter(y=run.loss[: epoch + 1])),
    ]
    for at, (slot, figure) in enumerate(zip(slots, figures, strict=True)):
        slot.plotly_chart(figure, key=f"{at} {epoch}")
