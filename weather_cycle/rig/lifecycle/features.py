"""Every feature, in the order in which they are fitted. They are removed in reverse."""

from ..air import fog
from ..camera import compositor
from ..clouds import cards, cells, direction, shadows
from ..lightning import objects as lightning
from ..output import passes
from ..precipitation import contacts, particles, shelter
from ..scene import borrowed, extent, needs, objects, texture_limits
from ..sky import dusk, lamps, stand_ins, world
from ..sky import own as own_sky
from ..snow import objects as snow
from ..sound import track as sound
from ..stylised import objects as stylised
from ..surfaces import journeys, materials, mirrors
from ..timeline import linear_keys, live, samples, zones
from ..water import bake as shores
from ..wind import foliage, force_field
from . import stored_controls

FEATURES = (
    stored_controls.FEATURE,
    linear_keys.FEATURE,
    samples.FEATURE,
    zones.FEATURE,
    extent.FEATURE,
    cells.FEATURE,
    needs.RECORD,
    borrowed.FEATURE,
    passes.LAYERS,  # before the World, which writes mattes for them
    world.FEATURE,
    objects.FEATURE,
    own_sky.FEATURE,
    lamps.FEATURE,
    particles.FEATURE,
    lightning.FEATURE,
    shadows.FEATURE,
    cards.FEATURE,
    direction.FEATURE,
    fog.FEATURE,
    stylised.FEATURE,
    foliage.FEATURE,
    force_field.FEATURE,
    dusk.FEATURE,
    materials.FEATURE,
    shores.FEATURE,
    shelter.FEATURE,  # after the water, which it sees
    contacts.FEATURE,
    journeys.FEATURE,
    snow.FEATURE,
    mirrors.FEATURE,
    needs.SWITCHES,  # after all that surveys the scene
    stand_ins.FEATURE,
    texture_limits.FEATURE,  # after all that makes a table
    passes.SCENERY,
    compositor.FEATURE,
    sound.FEATURE,
    live.FEATURE,
)
