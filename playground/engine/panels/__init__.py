"""The parts of the page round the charts, each a function from the workspace to views."""
