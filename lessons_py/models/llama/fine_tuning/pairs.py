"""From the questions and answers that a learner types to the ids that the model trains on."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeGuard

from lessons_py.models.llama.chat_model import ChatModel
from lessons_py.models.llama.prompting import END_OF_TURN

MAX_PAIRS = 8
MAX_TOKENS = 250  # of all the questions and answers. A step's time and memory grow with them.
MAX_CHARACTERS = 5000

SAMPLE = """\
Q: What is the capital of Zorbia?
A: The capital of Zorbia is Quillhaven.
Q: What do snorfs eat?
A: Snorfs eat blue pebbles.
Q: How tall is the Glass Tower?
A: It is 412 metres tall."""

# Such as "Q:", "answer 2 :" or "1. Question:". \uff1a is the colon of Chinese and Japanese text.
LABEL = re.compile(
    r"(?:[-*] ?|\d+[.)] ?)?(?:(?P<asks>q|question|user)|a|answer|assistant) ?\d* ?[:\uff1a]", re.I
)


class Pair(NamedTuple):
    question: str
    answer: str


def read_pairs(model: ChatModel, text: str) -> list[Pair]:
    """Lines that start with Q: and A:, in turn. A line with no label continues the one above."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(
            f"The examples have {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Keep a few short ones."
        )
    entries = _entries(text)
    if not entries:
        raise ValueError("There are no examples. Write a line with Q: and then a line with A:.")
    if len(entries) % 2:
        raise _no_answer(entries[-1][0])
    _check_sizes(model, [(f"Line {line} of your examples", words) for line, words in entries])
    texts = [words for _, words in entries]
    return list(map(Pair, texts[::2], texts[1::2]))


def checked_pairs(model: ChatModel, pairs: Sequence[Sequence[str]]) -> tuple[Pair, ...]:
    """Hold pairs that were made in code to the same limits."""
    if not (are_pairs(pairs) and pairs):
        raise TypeError('The examples are a list of one or more pairs, as in [("Hi?", "Hello!")].')
    _check_sizes(model, [(f"Pair {n}", words) for n, pair in enumerate(pairs, 1) for words in pair])
    return tuple(Pair(*pair) for pair in pairs)


def are_pairs(pairs: object) -> TypeGuard[Sequence[Sequence[str]]]:
    return isinstance(pairs, list | tuple) and all(
        isinstance(pair, list | tuple) and list(map(type, pair)) == [str, str] for pair in pairs
    )


def _check_sizes(model: ChatModel, texts: list[tuple[str, str]]) -> None:
    """Questions and answers in turn, each after its place, such as "Line 3"."""
    tokens = 0
    for count, (place, words) in enumerate(texts):
        if not words:
            raise ValueError(f"{place}: the {'answer' if count % 2 else 'question'} is empty.")
        if count == 2 * MAX_PAIRS:
            raise ValueError(f"{place}: the limit is {MAX_PAIRS} questions. Remove the rest.")
        tokens += len(model.tokenizer.encode(words, special=False))
        if tokens > MAX_TOKENS:
            raise ValueError(
                f"{place}: with this, the examples have {tokens:,} tokens, and the limit is "
                f"{MAX_TOKENS}. Shorten them, or remove one."
            )


def _entries(text: str) -> list[tuple[int, str]]:
    """Questions and answers in turn, each with the number of its first line."""
    entries: list[tuple[int, str]] = []
    for number, whole in enumerate(re.split("\r\n?|\n", text.removeprefix("\ufeff")), 1):
        if not (line := whole.strip()):
            continue
        label, awaits_answer = LABEL.match(line), len(entries) % 2
        if not label and not entries:
            raise ValueError(
                f"Line {number} of your examples: start a question with Q: and its answer with A:."
            )
        if not label:
            first, words = entries.pop()
            entries.append((first, f"{words}\n{line}".strip()))
        elif label["asks"] and awaits_answer:
            raise _no_answer(entries[-1][0])
        elif not label["asks"] and not awaits_answer:
            raise ValueError(
                f"Line {number} of your examples: this answer has no question. Put one above it, after Q:."
            )
        else:
            entries.append((number, line[label.end() :].strip()))
    return entries


def _no_answer(line: int) -> ValueError:
    return ValueError(
        f"Line {line} of your examples: this question has no answer. Put one on a line of its own, after A:."
    )


def ids_of(model: ChatModel, pair: Sequence[str]) -> tuple[list[int], list[int]]:
    """The prompt, as a chat would give it, and the reply with the stop token that ends it."""
    question, answer = pair
    prompt = model.prompt([{"role": "user", "content": question}])
    reply = model.tokenizer.encode(answer, special=False)
    return prompt.tolist(), [*reply.tolist(), model.special_ids[END_OF_TURN]]
