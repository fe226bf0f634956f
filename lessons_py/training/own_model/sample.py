"""The sample text: short tales, put together from lists of words.

A model can learn them in layers: spelling first, then grammar, and last that a name or a thing
which has just been mentioned is likely to come back.
"""

import functools
import random
from collections.abc import Sequence

TALES = 300
ANIMALS = "goose yak crab fox toad moose wombat goat heron badger otter owl hare mole lizard walrus"
MOODS = "grumpy sleepy nervous smug hungry clever patient clumsy cheerful stubborn timid curious"
THINGS = "pie hat tuba sock turnip kite lantern ladder teapot map drum blanket spoon key boat clock"
LOOKS = "red blue green yellow small heavy broken shiny muddy wooden round crooked"
PLACES = (
    "by the river, under the bridge, behind the mill, in the orchard, on the hill, at the market, "
    "beside the well, in the dark wood, near the harbour, inside the barn"
)
TIMES = (
    "One morning, One evening, Late one night, On a windy day, After the storm, In the spring, "
    "Before breakfast, On the first day of winter"
)
WAYS = "slowly quietly proudly sadly quickly politely loudly carefully"
MOVES = "walked hurried crept wandered marched stumbled"
SAID = "said whispered shouted sighed muttered cried"

# A tale takes one line from each part. {a} and {b} are its two animals, and {he} and {his} go with {a}.
PARTS = [
    [
        "{time}, a {mood} {a} found a {look} {thing} {place}.",
        "There was once a {mood} {a} who lived {place}, and {he} had a {look} {thing}.",
        "{time}, the {a} took {his} {thing} and {moved} out of the house.",
        "A {mood} {a} kept a {look} {thing} {place}, where nobody could see it.",
    ],
    [
        "{He} {moved} {way} along the road until {he} met a {other_mood} {b}.",
        "Soon a {other_mood} {b} came by with a {other_thing}.",
        "The {b}, who was {other_mood}, had been watching {other_place}.",
        "{He} showed it to the {b}, and the {b} looked at it {way}.",
    ],
    [
        '\n"Is that your {thing}?" asked the {b}.\n"Yes, it is my {thing}," {said} the {a}.\n',
        '\n"Give me the {thing}," {said} the {b}, "and I will give you my {other_thing}."\n',
        '\n"Where are you going?" asked the {b}.\n"I am going home," {said} the {a}.\n',
        '\n"What a {look} {thing}!" {said} the {b}. "I have only a {other_thing}."\n',
        '\n"Good day, {a}," {said} the {b}.\n"Good day, {b}," said the {a} {way}.\n',
    ],
    [
        "Then the {b} stole the {thing} from the {a}, so the {a} chased the {b}.",
        "The {a} sold the {thing} to the {b}, so the {b} paid the {a}.",
        "But the {thing} fell into the water, and they both jumped in after it.",
        "The {a} thought about it for {number} days, and then {he} said no.",
        "They carried the {thing} together, although it was {look} and the way was long.",
    ],
    [
        "In the end they shared the {thing}, and the {a} was never {mood} again.",
        "That is why the {a} and the {b} do not speak to each other.",
        "When night came, the {a} {moved} home and fell asleep {other_place}.",
        "Nobody has seen the {thing} since, but the {b} still looks for it {place}.",
    ],
]


@functools.cache
def sample_text() -> str:
    rng = random.Random(0)

    def pick(options: Sequence[str], but: str = "") -> str:
        # Of the generator's methods, only random() is sure to stay the same in a later Python.
        allowed = [option for option in options if option != but]
        return allowed[int(rng.random() * len(allowed))]

    def tale() -> str:
        words = {}
        for first, second, options in [
            ("a", "b", ANIMALS.split()),
            ("mood", "other_mood", MOODS.split()),
            ("thing", "other_thing", THINGS.split()),
            ("place", "other_place", PLACES.split(", ")),
        ]:
            words[first] = pick(options)
            words[second] = pick(options, but=words[first])
        he, his = pick(["he his", "she her"]).split()
        words |= {"he": he, "He": he.title(), "his": his, "time": pick(TIMES.split(", "))}
        words |= {"look": pick(LOOKS.split()), "number": pick(["two", "three", "seven", "ten"])}
        lines = [
            pick(part).format(
                way=pick(WAYS.split()), moved=pick(MOVES.split()), said=pick(SAID.split()), **words
            )
            for part in PARTS
        ]
        return f"{lines[0]} {lines[1]}{lines[2]}{lines[3]} {lines[4]}\n"

    return "\n".join(tale() for _ in range(TALES))
