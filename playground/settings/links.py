"""Settings as URL parameters and back, in every version that has been released."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from playground.errors import InputError
from playground.settings.kinds import Number
from playground.settings.settings import MAX_EPOCHS
from playground.settings.spec import Declared

VERSION = 2
EPOCH = Number(0, MAX_EPOCHS, whole=True)
LONGEST_VALUE = 5000  # room for every weight
NEWER = "It was made by a newer version of Logistic Playground, so it may look different here."

Texts = dict[str, str]


def read_query(query: str) -> Texts:
    return dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))


def write_query(texts: Mapping[str, str]) -> str:
    return urlencode(texts, safe=",~:")


# What a link of version 2 means by leaving a setting out. It never changes, whatever becomes of the defaults.
# A setting that is not here came later, and its default leaves older links as they were.
OMITTED = read_query(
    "source=classification&n=300&noise=1&separation=1.5&balance=0.5&informative=2&clusters=1&flip=0&seed=4&test=0.2"
    "&columns=&classes=&lr=0.5&epochs=300&batch=full&start=tilted&weights=&optimizer=gd&l2=0&degree=1&standardize=1"
    "&pins=&threshold=0.5&point=0&split=train&sigmoid=0&log=0&tab=guide&across=1&up=2&tool=1&present=0&focus="
    "&lesson=&step=1&answer=0&checked=0&outlier=20&k=1&z=0&p=0.5&draws=10&lines=1&scale=1&sign=minus&error=p-y"
    "&data=&class_count=2&useless=0&moved=&l1=0&uncertainty=0&case=&drawn=&held=&rows=0&against=0&curve=roc"
    "&vary=l2&digits=0&camera=&hours=5&score0=0&score1=0&score2=0&shift=0&recap=0"
)


def _name_pins(texts: Texts) -> Texts:
    """Version 1 gave a pinned run's settings by position."""
    names = ("optimizer", "lr", "batch", "l2", "degree", "standardize")

    def named(pin: str) -> str:
        parts = pin.split("_")
        return ",".join(map(":".join, zip(names, parts, strict=True))) if len(parts) == len(names) else pin

    return texts | {"pins": "~".join(map(named, texts["pins"].split("~")))} if "pins" in texts else texts


# Each takes the parameters of that version to the next.
MIGRATIONS: dict[int, Callable[[Texts], Texts]] = {1: _name_pins}


def migrated(texts: Texts, version: int = 1) -> Texts:
    """Links written by hand, and lesson files, name no version and are read as the first."""
    for each in range(version, VERSION):
        texts = MIGRATIONS[each](texts)
    return texts


@dataclass
class Link:
    texts: Texts  # the parameters that it gives, as today's version writes them
    whole: bool  # whether it also fixes what it leaves out, even against a lesson's own settings
    epoch: int | None = None
    faults: list[str] = field(default_factory=list)


def write_link(*groups: Declared) -> Texts:
    differing = {"v": str(VERSION)}
    for group in groups:
        omitted = group.default_texts() | OMITTED
        differing |= {name: text for name, text in group.texts().items() if text != omitted[name]}
    return differing


def read_link(parameters: Mapping[str, str]) -> Link:
    """Unknown parameters do no harm: mail programs and course sites add their own."""
    known = {str(number): number for number in range(1, VERSION + 1)}
    stated = parameters.get("v", "1")
    version = known.get(stated, VERSION)
    texts = migrated({name: text[:LONGEST_VALUE] for name, text in parameters.items()}, version)
    link = Link(texts, whole=version > 1, faults=[] if stated in known else [NEWER])
    if "epoch" in texts:
        try:
            link.epoch = int(EPOCH.read("epoch", texts["epoch"]))
        except InputError as fault:
            link.faults.append(str(fault))
    return link
