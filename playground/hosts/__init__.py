"""Where an engine runs. A host supplies a frame and a way to send bytes; it decides nothing."""
