"""The `logistic-playground` command: `streamlit run` on the installed app.py, with any of Streamlit's flags."""

import sys
from importlib.resources import files

from streamlit.web import cli


def main() -> None:
    cli.main(["run", str(files("logistic_playground") / "app.py"), *sys.argv[1:]], prog_name="streamlit")
