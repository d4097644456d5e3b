"""A folder of static files, in which the same engine runs in a web worker.

`worker.py` and `stored.py` run in the browser. The other Python files run where the site is published.
"""
