import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

name = "HuggingFaceTB/SmolLM2-135M-Instruct"
tokenizer = AutoTokenizer.from_pretrained(name)
model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
block, saved = model.model.layers[20], []


@torch.no_grad()
def guess(text):
    logits = model(**tokenizer(text, return_tensors="pt")).logits
    return tokenizer.decode(logits[0, -1].argmax())


def save(module, inputs, output):  # it returns nothing, so it only looks
    saved.append(output)


def patch(module, inputs, output):
    output = output.clone()  # (B, T, D)
    output[:, 2] = saved[0][:, 2]  # position 2 is the country
    return output


with block.register_forward_hook(save):
    print(guess("People in France mostly speak"))  # French
with block.register_forward_hook(patch):
    print(guess("People in Japan mostly speak"))  # French
print(guess("People in Japan mostly speak"))  # Japanese: the hook is gone


def expect(output):
    assert output.text.split() == ["French", "French", "Japanese"]
