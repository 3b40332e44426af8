"""A shutter in world time, and a town's lights."""

import bpy
import numpy as np
import pytest

from tests.support.shots import moon_at, still, sun_at
from tests.support.studio import LUMINANCE, add_card, aim, render, set_controls

ops = bpy.ops.weather_cycle


def roughness(picture, axis):
    return abs(np.diff(picture @ LUMINANCE, axis=axis)).mean()


def test_a_long_exposure_streaks_clouds_along_the_wind(rigged):
    aim(rigged, pitch=90, lens=18)
    set_controls(rigged, weather=0.5, wind=0.6, wind_direction=270, **sun_at(20))
    sharp = render(rigged, 24, samples=16)
    set_controls(rigged, long_exposure_s=300)
    streaked = render(rigged, 24, samples=512)
    assert roughness(streaked, 1) < min(0.3 * roughness(sharp, 1), 0.8 * roughness(streaked, 0))
    assert still(long_exposure_s=60).lamps.shadow_blur_km > 10 * still().lamps.shadow_blur_km


def test_a_trail_passes_through_each_place_where_its_star_has_been(rigged):
    """Sirius, in the south at midnight as the year turns."""
    aim(rigged, azimuth=180, pitch=26.5, lens=100)
    set_controls(rigged, month=1, day=1, weather=0, star_gain=10, **moon_at(-40))

    def light(**controls):
        set_controls(rigged, **controls)
        return render(rigged, 64, samples=4) @ LUMINANCE

    early, middle, late, after = (
        np.unravel_index(light(hour=hour).argmax(), (64, 64)) for hour in (23.4, 23.6, 23.8, 24.0)
    )
    trailed = light(hour=23.8, long_exposure_s=0.4 * 3600)
    lit = 0.2 * trailed.max()
    assert min(trailed[early], trailed[middle], trailed[late]) > lit > 4 * trailed[after]
    rigged.frame_set(25)
    built = light(hour=23.4, time_rate=0.4 * 3600, long_exposure_s=0, trails_build_up=True)
    assert built == pytest.approx(trailed, rel=0.02, abs=0.01 * lit)


@pytest.mark.parametrize("engine", ["CYCLES", "BLENDER_EEVEE"])
def test_the_windows_of_one_wall_come_on_one_by_one_and_go_off_at_bedtime(rigged, engine):
    glow = add_card(at=(0, 0, -5), color=0, Emission_Color=(1, 1, 1, 1), Emission_Strength=2)
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=16, y_subdivisions=16, size=2)
    wall = bpy.context.object.data
    for material in (bpy.data.materials.new("Brick"), glow.active_material):
        wall.materials.append(material)
    for face in wall.polygons:
        face.material_index = face.index % 2 * (face.index // 16 % 2)
    aim(rigged, pitch=-90, lens=36, at=(0, 0, 2))
    set_controls(rigged, sun_gain=0, moon_gain=0, sky_gain=0, drop_count=1, flashes=False)
    ops.switch_at_dusk(until_bedtime=True)

    def lit(**controls):
        set_controls(rigged, **controls)
        return (render(rigged, 16, samples=1, engine=engine)[::2, 1::2, 1] > 0.5).mean()

    assert lit(hour=12) == 0
    assert 0.05 < lit(hour=17.45) < lit(hour=17.6) < 0.95
    assert lit(hour=21) > 0.9 > lit(hour=23) > 0.25 > lit(hour=26)
    assert lit(hour=12, weather=2) > 0.5
    ops.remove()
    assert "wc_window" not in wall.attributes
