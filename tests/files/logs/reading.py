"""Short ways to read a log in a test."""

import random

from deckgui.core.jobs import finish
from deckgui.files.logs.log import Corrections
from deckgui.files.logs.reading import audit_shuffle_log, read_log


def read(text, **corrections):
    return finish(read_log(text, Corrections(**corrections)))


def orders_in(text, **corrections):
    return read(text, **corrections).deals.orders.tolist()


def names_in(text, **corrections):
    deals = read(text, **corrections).deals
    return [[deals.names[card] for card in order] for order in deals.orders.tolist()]


def judged(text, **corrections):
    audit = finish(audit_shuffle_log(read(text, **corrections)))
    return audit.size, audit.shuffles, audit.verdict, audit.likely


def shuffles(cards, count, shown=None):
    chance = random.Random(count)
    return [chance.sample(cards, shown or len(cards)) for _ in range(count)]


def lines(orders, between=" "):
    return "\n".join(between.join(map(str, order)) for order in orders)
