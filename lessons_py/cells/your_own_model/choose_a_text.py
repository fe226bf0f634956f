from lessons_py import own_model

opened = file_picker("Your file", accept=".txt,.md")
pasted = textbox("Or paste a text", rows=4)

name = own_model.choose_text(files, opened, pasted)
text = own_model.read_text(files, name)
print(own_model.describe(name, text))
print(f"It begins:\n\n{own_model.printable(text[:330])} …")


def expect(output):
    assert "Your text is the sample" in output.text
    assert 90_000 < output.numbers("Your text is")[1] < 110_000
    pasted = output.with_controls({"Or paste a text": "Привет, мир! " * 200})
    assert pasted.numbers("Your text is what you pasted") == [2600, 4400]
    assert "That is short" in pasted.text
    assert output.with_controls({}).text == output.text
