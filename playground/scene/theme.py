"""Colours, shared by every view. The classes' stay distinct in the common kinds of colour blindness."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Palette:
    page: str
    card: str
    ink: str
    muted: str
    rule: str
    accent: str
    good: str
    bad: str
    test: str
    class0: str
    class1: str
    class2: str
    class3: str
    class4: str
    class5: str
    pin0: str
    pin1: str
    pin2: str

    def of_class(self, label: int) -> str:
        return (self.class0, self.class1, self.class2, self.class3, self.class4, self.class5)[label]

    def of_pin(self, index: int) -> str:
        return (self.pin0, self.pin1, self.pin2)[index]

    def tint(self, colour: str, strength: float) -> str:
        """`colour` thinned with the card's. Opaque, because contour bands are painted over one another."""
        pairs = zip(bytes.fromhex(self.card[1:]), bytes.fromhex(colour[1:]), strict=True)
        return "#" + bytes(round(card + strength * (full - card)) for card, full in pairs).hex()


# fmt: off
PALETTES = {
    "light": Palette(
        page="#f7f8fa", card="#ffffff", ink="#1c2733", muted="#5a6675", rule="#e0e4ea", accent="#0f6e6a",
        good="#0b7a55", bad="#c22f45", test="#8a5cc7", class0="#e07b00", class1="#1670c8",
        class2="#46a35e", class3="#a02c7a", class4="#6b4a12", class5="#332288",
        pin0="#c2418f", pin1="#8a6d1d", pin2="#2a9db5",
    ),
    "dark": Palette(
        page="#11161d", card="#1a212b", ink="#e8edf3", muted="#9eabba", rule="#2d3745", accent="#45c4b8",
        good="#55d3a0", bad="#ff8394", test="#bd9bf0", class0="#f5a03c", class1="#58a9f7",
        class2="#8fe3b8", class3="#d860a8", class4="#a87840", class5="#d8ccff",
        pin0="#f08cc6", pin1="#d9c46a", pin2="#7fdcec",
    ),
}
# fmt: on
SYMBOLS = ("circle", "diamond", "square", "triangle-up", "star", "triangle-down")
PIN_DASHES = ("longdash", "dashdot", "dot")
FONT = '"Source Sans", "Source Sans Pro", system-ui, sans-serif'
