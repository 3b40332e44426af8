"""What every operator shares."""

from contextlib import nullcontext
from typing import Literal, TypeAlias

import bpy
from bpy.types import Context

from ..core.errors import InputError
from ..rig.blender.progress import busy_cursor
from ..rig.lifecycle.status import check_editable

Outcome: TypeAlias = set[
    Literal["RUNNING_MODAL", "CANCELLED", "FINISHED", "PASS_THROUGH", "INTERFACE"]
]


class SceneOperator(bpy.types.Operator):
    """One undo step. Bad input becomes a report, and notes go to the status bar."""

    bl_options = {"REGISTER", "UNDO"}
    edits_the_file = may_be_slow = True

    def run(self, context: Context) -> list[str] | None:
        raise NotImplementedError

    def execute(self, context: Context) -> Outcome:
        try:
            if self.edits_the_file:
                check_editable(context.scene)
            with busy_cursor() if self.may_be_slow else nullcontext():
                notes = self.run(context)
        except (InputError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for note in notes or ():
            self.report({"INFO"}, note)
        return {"FINISHED"}
