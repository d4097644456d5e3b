"""The mathematics. Start with model.py, then optimizers.py and descent.py."""
