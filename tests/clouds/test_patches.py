"""Clearings, banks, and the sun on an object."""

import bpy
import pytest

from tests.support.cards import NO_HIGH_CLOUD, add_black_wall, added, duplicate, light, middle
from tests.support.shots import sun_at
from tests.support.studio import add_card, aim, render, set_controls
from weather_cycle.rig.clouds.direction import key_track

ops = bpy.ops.weather_cycle


def blueness(scene):
    red, _, blue = render(scene, 8, samples=2).mean(axis=(0, 1))
    return blue / red


def test_a_clearing_opens_the_deck_only_where_and_while_it_is(rigged):
    set_controls(rigged, weather=1, **sun_at(30), **NO_HIGH_CLOUD)
    aim(rigged, pitch=90, lens=60)
    grey, clearing = blueness(rigged), added(ops.add_clearing)
    assert blueness(rigged) > 2 * grey
    clearing.location.x = 12_000
    assert blueness(rigged) == pytest.approx(grey, rel=0.02)
    copy = duplicate(clearing)
    copy.location.x = 0
    assert blueness(rigged) > 2 * grey
    copy.scale = (0, 0, 0)
    assert blueness(rigged) == pytest.approx(grey, rel=0.02)


def test_a_bank_puts_cloud_in_a_clear_sky(rigged):
    set_controls(rigged, weather=0, **sun_at(30), **NO_HIGH_CLOUD)
    aim(rigged, pitch=90, lens=24)
    blue, bank = blueness(rigged), added(ops.add_clearing, cloud=1)
    assert blueness(rigged) < 0.6 * blue
    bpy.data.objects.remove(bank)
    assert blueness(rigged) == pytest.approx(blue)


@pytest.mark.parametrize("is_baked", [False, True])
def test_the_sun_follows_a_car_under_a_drifting_overcast(rigged, is_baked):
    def lit_at(x_m):
        aim(rigged, pitch=-90, at=(x_m, 0, 3), lens=100)
        return middle(light(rigged, 4, 8))

    add_card(8000)
    set_controls(rigged, weather=1, sky_gain=0, time_rate=30, **sun_at(35, 220))
    rigged.frame_end, car = 20, added(bpy.ops.object.empty_add)
    key_track(car, (1, 20), ((0, 0, 0), (1500, 0, 0)))
    ops.sun_on_object()
    if is_baked:
        ops.bake()
    for frame, here, elsewhere in ((1, 0, 1500), (20, 1500, 0)):
        rigged.frame_set(frame)
        assert lit_at(here) > max(0.1, 20 * lit_at(elsewhere))


@pytest.mark.standard
def test_a_shaft_stands_under_the_gap_and_behind_what_is_nearer(rigged):
    def shaft():
        rigged.weather_cycle.sun_shafts = 1
        lit = light(rigged, 48, 1)
        rigged.weather_cycle.sun_shafts = 0
        return (lit - light(rigged, 48, 1))[16:32].mean(axis=0)

    set_controls(rigged, weather=1, **sun_at(89))
    aim(rigged, pitch=12, lens=30)
    wall = add_black_wall(6000)
    added(bpy.ops.object.empty_add, location=(0, 3000, 0))
    ops.sun_on_object()
    across = shaft()
    assert across[22:26].mean() > max(0.005, 10 * abs(across[:8]).mean())
    wall.location.y = 1000
    assert shaft()[22:26].mean() < 0.1 * across[22:26].mean()


def test_a_seventh_is_refused(rigged):
    clearing = added(ops.add_clearing)
    for _ in range(5):
        duplicate(clearing)
    with pytest.raises(RuntimeError, match="holds 6"):
        ops.add_clearing()
