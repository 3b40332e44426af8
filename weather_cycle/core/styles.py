"""Each style fills the same uniforms in its own way."""

from .clouds.altitude import altitude
from .scene.stage import Look, Stage
from .sky.own_uniforms import under_own_sky
from .state import State
from .stylised.palette import painted_uniforms
from .uniforms import Uniforms, in_working_space, physical_uniforms


def _realistic_uniforms(state: State, look: Look, stage: Stage) -> Uniforms:
    return physical_uniforms(state, look, stage, altitude(state, look, stage))


_STYLES = {"REALISTIC": _realistic_uniforms, "STYLISED": painted_uniforms}


def uniforms(state: State, look: Look, stage: Stage) -> Uniforms:
    if look["keep_world"]:
        return in_working_space(under_own_sky(state, look, stage))
    return in_working_space(_STYLES[look["style"]](state, look, stage))
