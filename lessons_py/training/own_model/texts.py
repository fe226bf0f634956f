"""The text to train on: the sample, a pasted text or a file, and why one cannot be used."""

from lessons_py.base.files import Files, as_text
from lessons_py.training.own_model.corpus import check_size, digest
from lessons_py.training.own_model.sample import sample_text

SAMPLE = ""  # stands for the sample where a file's name would be
MAX_BYTES = 2_000_000  # a minute of training reads less than half of this
SHORT_BYTES = 30_000  # below this, the default run may lose to the bigram
# Files that people take for plain text, by their first bytes. This only chooses the message.
NOT_PLAIN_TEXT = {
    (b"\xff\xfe\0\0", b"\0\0\xfe\xff"): "text in UTF-32",
    (b"\xff\xfe", b"\xfe\xff"): "text in UTF-16, which some editors call Unicode",
    (b"%PDF-",): "a PDF",
    (b"PK\x03\x04",): "a zip archive, as a .docx, .odt or .epub file is",
    (b"\xd0\xcf\x11\xe0",): "an Office document, such as a .doc file",
    (b"{\\rtf",): "rich text (RTF)",
}
SAVE_A_COPY = "Save a copy as plain text with the encoding UTF-8, or paste its text into the box."


class Pasted(str):
    """Stands where a file's name would, and carries the text, which is in no file yet."""

    content: bytes

    @classmethod
    def of(cls, name: str, text: str) -> "Pasted":
        pasted = cls(name)
        pasted.content = text.encode(errors="replace")  # a paste may end in half an emoji
        return pasted


def read_text(files: Files, name: str) -> str:
    """The text of that name, or an error that says why a model cannot be trained on it."""
    if name == SAMPLE:
        return sample_text()
    if not isinstance(name, Pasted) and name not in files:
        raise FileNotFoundError(
            f"{name} is no longer among your files. Open it again in the first cell of this "
            "lesson, or choose another text there."
        )
    data = name.content if isinstance(name, Pasted) else files.read(name)
    for starts, kind in NOT_PLAIN_TEXT.items():
        if data.startswith(starts):
            raise ValueError(f"{name} is {kind}, and not plain text in UTF-8. {SAVE_A_COPY}")
    if b"\0" in data:
        raise ValueError(
            f"{name} has zero bytes in it, so it is either in UTF-16 or no text at all. {SAVE_A_COPY}"
        )
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"{name} is too long: it has {len(data):,} bytes, and the limit is {MAX_BYTES:,}. "
            "Use a part of it. A minute of training reads less than half of the limit."
        )
    try:
        text = as_text(name, data)
    except ValueError as error:
        raise ValueError(
            f"{error} It may be in an older encoding, such as Latin-1, Windows-1252 or GBK."
        ) from None
    check_size(name, text)
    return text


def title_of(name: str) -> str:
    return name or "the sample"


def describe(name: str, text: str) -> str:
    size = len(text.encode())
    said = f"Your text is {title_of(name)}: {len(text):,} characters in {size:,} bytes."
    if size < SHORT_BYTES:
        said += "\nThat is short. With so little to learn from, your model may lose to the bigram."
    return said


def lasting_name(files: Files, name: str, text: str) -> str:
    """The name under which a run can find its text again.

    A paste becomes a file only now, with a name of its own, so the next paste does not replace it.
    """
    if isinstance(name, Pasted):
        name = f"pasted-{digest(text)[:6]}.txt"
        files.save(name, text)
    return name
