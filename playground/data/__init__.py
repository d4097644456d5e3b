"""Where points come from. Imports neither Streamlit nor Plotly."""
