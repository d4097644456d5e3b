"""What is drawn: each view turns a Study into Plotly traces, tracks and readouts."""
