"""What every operator shares."""

from typing import Any

import bpy

from ..core.errors import InputError


class SceneOperator(bpy.types.Operator):
    """One undo step. Bad input becomes a report, and notes go to the status bar."""

    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Any) -> list[str] | None:
        raise NotImplementedError

    def execute(self, context: Any) -> Any:
        try:
            notes = self.run(context)
        except (InputError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for note in notes or ():
            self.report({"INFO"}, note)
        return {"FINISHED"}
