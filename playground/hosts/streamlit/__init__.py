"""The Streamlit page and its server. The only folder that imports Streamlit."""
