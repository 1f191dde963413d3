"""Joining the pieces of a computed sentence."""

from collections.abc import Sequence

from fouine_sim.language import tr, tr_n


def sentences(*each: str) -> str:
    """One after another, without those that are empty."""
    return " ".join(filter(None, each))


def listed(items: Sequence[object]) -> str:
    *first, last = map(str, items)
    return tr("{first} and {last}", first=", ".join(first), last=last) if first else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def labelled(label: object, figures: str) -> str:
    return tr("{label}: {figures}", label=label, figures=figures)


def deal_count(least: int, most: int) -> str:
    if least < most:
        return tr("{least:,} to {most:,} deals", least=least, most=most)
    return tr_n("{n:,} deal", "{n:,} deals", most)
