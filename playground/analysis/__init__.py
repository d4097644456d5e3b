"""What is said about a run: its metrics, its diagnosis, and advice that has been tried."""
