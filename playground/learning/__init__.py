"""The mathematics. Start with model.py, then objective.py, optimizers.py and descent.py."""
