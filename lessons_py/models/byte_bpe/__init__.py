"""A byte-level BPE tokenizer, which joins pieces with the course's `bpe`."""
