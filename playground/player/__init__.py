"""The browser side: plain ES modules that play scenes and report input. They know no view by name."""

from pathlib import Path

import plotly

FOLDER = Path(__file__).parent
PLOTLY_JS = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
