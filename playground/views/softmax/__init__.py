"""The views whose picture is another with more than two classes. views/catalogue.py chooses between the two."""
