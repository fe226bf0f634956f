from lessons_py.exercises.inputs import Case, case
from lessons_py.grading.kinds.text import Text

KIND = Text


def turns(*texts: str) -> list[dict[str, str]]:
    """Messages, from texts such as "user: Hi"."""
    return [dict(zip(("role", "content"), text.split(": ", 1), strict=True)) for text in texts]


def cases() -> list[Case]:
    chat = ("user: Name a fruit.", "assistant: A pear.", "user: And another?")
    return [
        case("one question, and a system prompt", turns("user: Hi"), "Be brief."),
        case("the default system prompt", turns("user: What is 2 + 2?")),
        case("messages that begin with a system message", turns("system: Rhyme.", "user: Hi")),
        case("a conversation of three turns", turns(*chat), "Be kind."),
        case(
            "a system message, and another prompt as an argument",
            turns("system: Shout.", *chat),
            "Whisper.",
        ),
        case("a system message that is not first", turns("user: Hi", "system: Shout."), "Rhyme."),
        case("a system message alone", turns("system: Rhyme.")),
        case("two questions in a row", turns("user: Hi", "user: Hi"), "Be kind."),
        case("a last message from the assistant", turns(*chat[:2]), "Be brief."),
        case(
            "a first message from the assistant", turns("assistant: Ask me.", "user: Hi"), "Rhyme."
        ),
        case("spaces, newlines and braces", turns("user:   if {x}:\n\n  é \n"), " Be brief. "),
        case("an empty message", turns("user: ", "assistant: Yes?", "user: system"), "Be kind."),
        case("an empty system prompt", turns("user: Hi"), ""),
        case("an empty system message", turns("system: ", "user: Hi"), "Rhyme."),
    ]
