from lessons_py import fine_tuning

name = file_picker("Another adapter", accept=".safetensors")
is_on = toggle("Adapter on", True)
question = textbox("Your question", "What is the capital of France?")

adapter = fine_tuning.load(files, name)  # with no name, your latest
model = fine_tuning.adapted(smol, adapter) if is_on else smol
print(f"{adapter}. It is {'on' if is_on else 'off'}.\n")

prompt = model.prompt([{"role": "user", "content": question}])
for token in model.stream(prompt, max_tokens=40):
    print(token.text, end="")


def expect(output):
    is_trained = output.numbers("Adapter:")[-1] >= 25
    assert output.text.endswith("Quillhaven." if is_trained else "Paris.")
    off = output.with_controls({"Adapter on": False})
    assert off.text.endswith("It is off.\n\nThe capital of France is Paris.")
