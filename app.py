"""The entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from playground.hosts.streamlit.page import page
from playground.hosts.streamlit.server import lifespan, preloading, routes

app = st.App(page, routes=routes(), middleware=[Middleware(preloading)], lifespan=lifespan)
