"""What views are made of: tracks, readouts, controls, charts, the theme and the wire format."""
