"""Write synthetic-messages.csv, the private messages of an imaginary forum.

It uses none of kithnet's models, so the demo does not fit a model to its own output.
"""

import random
import sys
from datetime import datetime, timedelta
from pathlib import Path

PEOPLE, CIRCLES, CONVERSATIONS = 480, 9, 1500
VIA_FRIEND, IN_CIRCLE = 0.42, 0.8  # how a writer finds someone to write to
ANSWERED, DELETED = 0.88, 0.04

rng = random.Random(2009)
everyone = range(PEOPLE)
activity = [min(rng.paretovariate(1.25), 30) for _ in everyone]
circle = rng.choices(range(CIRCLES), range(3, 3 + CIRCLES), k=PEOPLE)
contacts = [[] for _ in everyone]


def someone(people):
    return rng.choices(people, [activity[person] for person in people])[0]


def addressee(writer):
    if contacts[writer] and rng.random() < VIA_FRIEND:
        return someone(contacts[rng.choice(contacts[writer])])
    if rng.random() < IN_CIRCLE:
        return someone([person for person in everyone if circle[person] == circle[writer]])
    return someone(everyone)


def conversation(time):
    writer = reader = someone(everyone)
    while reader == writer:
        reader = addressee(writer)
    contacts[writer].append(reader)
    contacts[reader].append(writer)
    for _ in range(rng.choice([2, 2, 3, 3, 5]) if rng.random() < ANSWERED else 1):
        yield f"{time:%Y-%m-%dT%H:%M},u{writer:03},u{reader:03},{rng.random() < DELETED:d}\n"
        writer, reader = reader, writer
        time += timedelta(hours=rng.expovariate(1 / 9))


starts = (datetime(2024, 1, 1) + timedelta(365 * i / CONVERSATIONS) for i in range(CONVERSATIONS))
messages = sorted(message for start in starts for message in conversation(start))
path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("synthetic-messages.csv")
path.write_text(
    "# Synthetic data from make_messages.py: these people and messages are not real.\n"
    "time,sender,recipient,deleted\n" + "".join(messages),
    newline="\n",
)
