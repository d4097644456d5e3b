"""The entry point: `streamlit run app.py`."""

import streamlit as st

from playground.hosts.streamlit.page import page
from playground.hosts.streamlit.server import lifespan, routes

app = st.App(page, routes=routes(), lifespan=lifespan)
