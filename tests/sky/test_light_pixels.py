"""The light that the sky gives, as it renders."""

import bpy
import pytest

from tests.support.shots import moon_at, sun_at
from tests.support.studio import add_card, aim, brightness, render, set_controls, stops_between

ops = bpy.ops.weather_cycle


def test_a_grey_card_meets_the_published_light(scene):
    add_card()
    aim(scene, pitch=-90)
    ops.setup()

    def card(**controls):
        set_controls(scene, **controls)
        return brightness(render(scene, samples=32))

    assert card(weather=0, **sun_at(60), **moon_at(-40)) == pytest.approx(0.18, rel=0.1)
    assert stops_between(card(sun_elevation=-40, night_stops=4), 0.18 / 16) < 0.4
    assert stops_between(card(night_stops=2), 0.18 / 4) < 0.4
    scene.weather_cycle.adaptation = 0
    # The gains lift night into the range of the renderer's thresholds, and are divided out again.
    for elevation, lux in {60: 103_000, 10: 11_000, 0: 980, -6: 3.0, -12: 0.0049}.items():
        gain = 1 if elevation >= 0 else 1000
        assert (
            stops_between(card(sun_elevation=elevation, sky_gain=gain) / gain, 0.18 * lux / 1e5) < 1
        )
    moonlit = card(sun_elevation=-50, moon_elevation=90, moon_gain=1000) / 1000
    assert stops_between(moonlit, 0.18 * 0.27 / 1e5) < 0.5


def test_chosen_lights_come_on_at_dusk(scene):
    sign = add_card(size=1, color=0, Emission_Color=(1, 1, 1, 1), Emission_Strength=2)
    add_card(size=1, at=(5, 0, 0))
    bpy.ops.object.light_add(type="POINT", location=(5, 0, 0.5))
    sign.select_set(True)
    set_controls(scene, sun_gain=0, moon_gain=0, sky_gain=0)
    ops.setup()

    def seen(hour):
        scene.weather_cycle.hour = hour
        return [
            brightness(render(aim(scene, pitch=-90, lens=200, at=(x, 0, 2)) and scene, 4))
            for x in (0, 5)
        ]

    always = seen(12)
    assert min(always) > 0.05
    ops.switch_at_dusk()
    assert seen(12) == pytest.approx([0, 0], abs=1e-5)
    assert seen(22) == pytest.approx(always, rel=0.01)
    ops.switch_at_dusk(enable=False)
    assert seen(12) == pytest.approx(always, rel=0.01)


def test_a_mirror_in_eevee_is_as_dark_as_the_night_sky(rigged):
    set_controls(rigged, weather=0, star_gain=0, **sun_at(-40), **moon_at(-40))
    aim(rigged, pitch=35, lens=60)
    sky = brightness(render(rigged, 8, samples=2, engine="BLENDER_EEVEE"))
    add_card(size=100, color=1, Metallic=1, Roughness=0.03)
    aim(rigged, pitch=-35, lens=60)
    mirrored = brightness(render(rigged, 8, samples=2, engine="BLENDER_EEVEE"))
    assert stops_between(mirrored, sky) < 0.3
