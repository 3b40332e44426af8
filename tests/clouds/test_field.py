"""The low clouds' numbers: their grid, their cover and their light."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.shots import still, timeline
from weather_cycle.core.clouds.altitude import Altitude
from weather_cycle.core.clouds.atlas import COLUMNS, MARGIN, Atlas
from weather_cycle.core.clouds.scattering import FITTED, Surroundings, direct_light, sky_light
from weather_cycle.core.clouds.uniforms import clouds
from weather_cycle.core.controls import defaults
from weather_cycle.core.scene.stage import Stage

quick = settings(max_examples=40, derandomize=True, deadline=None)
depths = st.floats(0, 60)


def test_every_voxel_and_the_one_above_lie_where_the_shader_looks():
    atlas = Atlas("Test", side=8, slices=16, tile=1.0)
    grid = np.random.default_rng(0).random((16, 8, 8), np.float32)
    picture = atlas.laid_out(grid, grid[0])
    z, y, x = np.indices(grid.shape)
    rows = (z * len(picture) // atlas.slices + MARGIN + y) % len(picture)
    texels = picture[rows, z % COLUMNS * atlas.cell + MARGIN + x]
    np.testing.assert_array_equal(texels[..., 0], grid)
    np.testing.assert_array_equal(texels[..., 1], np.roll(grid, -1, axis=0))


@quick
@given(st.integers(0, 999), st.floats(0.05, 0.6), st.floats(0, 1))
def test_more_cover_swells_the_clouds(seed, cover, cloud_type):
    kind = {"seed": seed, "cloud_type_manual": True, "cloud_type": cloud_type}
    less, more = (still(weather=each, **kind).clouds for each in (cover, cover + 0.2))
    assert more.inset_overhead + more.sheet_inset < less.inset_overhead + less.sheet_inset


def test_holding_the_cover_moves_no_edge_faster_than_the_wind():
    shot = timeline(weather=0.4, wind=0.5, time_rate=120)
    frames = [clouds(shot.state(frame), defaults(), Stage(), Altitude()) for frame in range(1, 120)]
    swelling = abs(np.diff([each.inset_overhead for each in frames]))
    drifting = np.linalg.norm(np.diff([each.origin for each in frames], axis=0), axis=1)
    assert (swelling < 0.5 * drifting).all()


def test_each_high_layer_drifts_in_its_own_wind():
    look = defaults() | {"cirrus_wind_gain": 3, "cirrus_wind_veer": 90, "altocumulus_wind_veer": 0}
    shot = timeline(wind_direction=270)
    first, later = (clouds(shot.state(frame), look, Stage(), Altitude()) for frame in (1, 500))
    east, _, _ = first.origin - later.origin
    assert east > 0
    assert first.cirrus.origin_km - later.cirrus.origin_km == pytest.approx([0, -3 * east, 0])
    passed = first.altocumulus.origin_km - later.altocumulus.origin_km
    assert passed == pytest.approx([1.5 * east, 0, 0])


@quick
@given(st.floats(-1, 1), depths, depths, depths, st.floats(0.1, 20))
def test_cloud_toward_the_sun_only_darkens(cosine, near, far, behind, more):
    lit, shaded = (Surroundings(near, each, behind, 0) for each in (far, far + more))
    assert 0 <= direct_light(cosine, 0.5, shaded) <= direct_light(cosine, 0.5, lit)


@quick
@given(depths)
def test_a_white_cloud_in_even_light_is_about_as_bright_as_that_light(above):
    """The furnace test: droplets absorb nothing."""
    light = sky_light(Surroundings(0, 0, 0, above)) + FITTED.ground
    assert light == pytest.approx(1, abs=0.35)
