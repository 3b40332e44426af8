"""Every feature, in the order in which they are fitted. They are removed in reverse."""

from .. import (
    borrowed,
    compositor,
    contacts,
    dusk,
    foliage,
    force_field,
    lamps,
    live,
    materials,
    objects,
    passes,
    samples,
    shelter,
    sky_objects,
    sound,
    storm,
    world,
    zones,
)
from ..stylised import objects as stylised
from ..water import bake as shores
from . import stored_controls

FEATURES = (
    stored_controls.FEATURE,
    samples.FEATURE,
    zones.FEATURE,
    borrowed.FEATURE,
    world.FEATURE,
    objects.FEATURE,
    lamps.FEATURE,
    storm.FEATURE,
    sky_objects.FEATURE,
    stylised.FEATURE,
    foliage.FEATURE,
    force_field.FEATURE,
    dusk.FEATURE,
    materials.FEATURE,
    shores.FEATURE,
    shelter.FEATURE,  # after the water, which it sees
    contacts.FEATURE,
    passes.FEATURE,
    compositor.FEATURE,
    sound.FEATURE,
    live.FEATURE,
)
