"""The entry point: `streamlit run app.py`."""

import streamlit as st

from playground.page.main import page
from playground.page.server import lifespan, routes

app = st.App(page, routes=routes(), lifespan=lifespan)
