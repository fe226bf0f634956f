def last_message_alone(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """It returns the last message as it is.

    The model would simply continue that text. Write every message as a turn, between <|im_start|>
    and <|im_end|>.
    """
    return messages[-1]["content"]


def start_token_twice(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The text starts with <|im_start|> twice.

    The first turn brings its own start token, so the text needs no other. The model never saw two
    in a row in training. In real code this happens when a template and a tokenizer each add one.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = "<|im_start|>"
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def no_open_turn(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The assistant's turn is not opened.

    The model then has to guess who speaks next, and its reply starts with a role, or is another
    question. End the text with <|im_start|>assistant and a newline.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text


def open_turn_has_no_newline(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The newline after the last "assistant" is missing.

    The model's first token would be that newline, or more letters of the role. In every turn a
    newline follows the role, and the open turn is no exception.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text + "<|im_start|>assistant"


def closes_the_open_turn(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The assistant's last turn is closed.

    <|im_end|> says that the assistant has finished, and here it has said nothing. Stop after the
    role and its newline.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    messages = [*messages, {"role": "assistant", "content": ""}]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text


def opens_only_after_the_user(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The assistant's turn is opened only after a message from the user.

    The text is always given to the model to continue, so open the turn whoever spoke last.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    if messages[-1]["role"] == "user":
        text += "<|im_start|>assistant\n"
    return text


def system_prompt_always_added(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The system prompt is added even when the messages begin with one.

    The model then reads two, which may disagree. Add it only if messages[0]["role"] is not
    "system".
    """
    text = ""
    for message in [{"role": "system", "content": system}, *messages]:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def no_system_prompt(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """No system prompt is added.

    The model's own template puts one in front of a conversation that does not begin with one. Its
    role is "system", and its content is the argument `system`.
    """
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def system_message_anywhere(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """A system message later in the list counts as the system prompt.

    The model's own template looks only at the first message. Test messages[0], and not all of them.
    """
    if not any(message["role"] == "system" for message in messages):
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def system_message_replaced(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """A system message in the list is replaced by the argument `system`.

    The argument is only for a conversation that has none. If the first message has the role
    "system", keep it as it is.
    """
    if messages[0]["role"] == "system":
        messages = messages[1:]
    text = ""
    for message in [{"role": "system", "content": system}, *messages]:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def system_prompt_last(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The system prompt comes after the conversation.

    The model was trained to find it at the very start. Put it in front of the other messages.
    """
    if messages[0]["role"] != "system":
        messages = [*messages, {"role": "system", "content": system}]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def system_argument_ignored(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The system prompt is always the default one.

    The caller may give another. Use the argument `system` as its content, and not a copy of its
    text.
    """
    if messages[0]["role"] != "system":
        prompt = "You are a helpful AI assistant named SmolLM, trained by Hugging Face"
        messages = [{"role": "system", "content": prompt}, *messages]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def writes_into_messages(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The system message is inserted into the caller's list.

    The chat keeps that list, so it would now hold a message that nobody sent, and a later change of
    the system prompt would do nothing. Make a new list, of the system message and then all of
    messages.
    """
    if messages[0]["role"] != "system":
        messages.insert(0, {"role": "system", "content": system})
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def no_newline_between_turns(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The newline after <|im_end|> is missing.

    That newline is a token, which the model saw after every turn in training. Each turn ends with
    <|im_end|> and then a newline.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>"
    return text + "<|im_start|>assistant\n"


def no_end_token(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """The turns are not closed with <|im_end|>.

    That token is how a speaker says that they have finished. Put it straight after the content,
    before the newline.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}\n"
    return text + "<|im_start|>assistant\n"


def newline_before_end_token(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """There is a newline before <|im_end|>.

    It would become part of every message. <|im_end|> follows the content directly, and the newline
    comes after it.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}\n{message['content']}\n<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def keeps_only_the_last_turn(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """Each turn replaces the text so far.

    The model remembers nothing between calls, so the text must hold the whole conversation. Add
    each turn to it, with += or with a list and join.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for message in messages:
        text = f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def strips_the_content(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """Spaces and newlines are stripped from the content.

    Some models' templates do that, and this one does not. The indent of pasted code would be lost.
    Use the content as it is.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for message in messages:
        content = message["content"].strip()
        text += f"<|im_start|>{message['role']}\n{content}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def slash_for_backslash(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    r"""A newline is written with the wrong slash.

    "/n" is two ordinary characters. A newline is "\n", with a backslash.
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for message in messages:
        text += f"<|im_start|>{message['role']}/n{message['content']}<|im_end|>/n"
    return text + "<|im_start|>assistant/n"


def unpacks_the_keys(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """Every turn has the words "role" and "content", in place of their values.

    Unpacking a dict gives its keys. Read each message's values with ["role"] and ["content"].
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    text = ""
    for role, content in messages:
        text += f"<|im_start|>{role}\n{content}<|im_end|>\n"
    return text + "<|im_start|>assistant\n"


def returns_a_list(
    messages, system="You are a helpful AI assistant named SmolLM, trained by Hugging Face"
):
    """It returns a list of turns.

    The turns are right, and the tokenizer takes one string. Join them with "".join(...).
    """
    if messages[0]["role"] != "system":
        messages = [{"role": "system", "content": system}, *messages]
    turns = []
    for message in messages:
        turns.append(f"<|im_start|>{message['role']}\n{message['content']}<|im_end|>\n")
    return [*turns, "<|im_start|>assistant\n"]
