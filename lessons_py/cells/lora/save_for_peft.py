from lessons_py import fine_tuning

name = file_picker("Another adapter", accept=".safetensors")

adapter = fine_tuning.load(files, name)  # with no name, your latest
print(adapter)
print("Saved as", fine_tuning.save_for_peft(files, adapter))


def expect(output):
    assert output.numbers("Adapter:")[:2] == [4, 64_512]
    assert output.text.endswith("Saved as peft-adapter.zip\n")
