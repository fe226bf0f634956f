"""Write text with the model: python generate.py "Once upon a time" --tokens 300"""

import argparse
import codecs
import sys

import numpy as np

from lessons_py.base.saved_arrays import BadFile
from lessons_py.training.take_home.project.model import load, next_logits, write


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prompt", nargs="?", default="", help="the text to go on from")
    parser.add_argument("--tokens", type=int, default=200, help="how many to write (200)")
    parser.add_argument("--temperature", type=float, default=0.8, help="0 is greedy (0.8)")
    parser.add_argument("--seed", type=int, help="the same seed writes the same text")
    parser.add_argument("--logits", action="store_true", help="print the first five logits instead")
    args = parser.parse_args()
    if args.tokens < 1:
        parser.error("--tokens must be at least 1")
    if args.temperature != 0 and not 0.01 <= args.temperature <= 100:
        parser.error("--temperature must be 0, or from 0.01 to 100")
    if args.seed is not None and args.seed < 0:
        parser.error("--seed must be 0 or more")
    if args.prompt.encode(errors="replace").decode() != args.prompt:
        parser.error("the prompt has bytes that spell no character")
    return args


def show(text: str) -> None:
    """A character that the terminal lacks becomes a question mark."""
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "replace").decode(encoding), end="", flush=True)


def main() -> None:
    args = arguments()
    run, tokenizer = load()
    ids = tokenizer.encode(args.prompt or "\n")  # with no prompt, it starts a new line
    if args.logits:
        print(*(f"{logit:.4f}" for logit in next_logits(run, ids)[:5]))
        return

    show(args.prompt)
    decoder = codecs.getincrementaldecoder("utf-8")("replace")  # a character may span two tokens
    for token in write(run, ids, args.tokens, args.temperature, np.random.default_rng(args.seed)):
        show(decoder.decode(tokenizer.to_bytes([token])))
    show(decoder.decode(b"", final=True) + "\n")


if __name__ == "__main__":
    try:
        main()
    except (BadFile, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print()
