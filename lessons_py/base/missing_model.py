"""The error that any layer must let through, so that the page can offer the model's download."""


class ModelNotHere(FileNotFoundError):
    def __init__(self, model: str, variable: str) -> None:
        self.model = model
        super().__init__(
            f"{model} has not been downloaded. On the desktop, set {variable} to its folder in "
            "site/assets/built/model/, or to the folder that `addnorm add-model` printed."
        )
