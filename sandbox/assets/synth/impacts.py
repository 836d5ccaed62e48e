"""Things that hit each other: doors, crashes and breakages."""

from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal
from sandbox.assets.synth.take import Event, Take
from sandbox.assets.synth.weapons import blast, latch


def _panel(take: Take, tau: float) -> Signal:
    """The hollow boom of a car's bodywork."""
    return take.ring((85, tau, 1), (170, tau, 0.9), (310, 0.7 * tau, 0.8), (520, 0.4 * tau, 0.5))


def _crumple(take: Take, count: int, end: float) -> list[Event]:
    """Sheet metal folds in many small buckles, not in one blow."""

    def buckle() -> Signal:
        hz = take.between(300, 1500)
        tear, tin = take.burst(hz, 2.5 * hz, 0.016), take.clang(hz, 3 * hz, 0.035, 4)
        return take.mix(0.2, (0, 1.3 * tear), (0, 0.8 * tin))

    return take.debris(count, 0.005, end, buckle)


def _glass(take: Take, count: int, start: float, end: float, gain: float) -> list[Event]:
    top_hz = 0.42 * take.rate_hz
    return take.debris(count, start, end, lambda: gain * take.clang(top_hz / 2, top_hz, 0.03, 3))


def _crash(take: Take, seconds: float, tau: float, modes: int, *extra: Event) -> Signal:
    crash = take.mix(
        seconds,
        (0, 0.6 * take.chirp(140, 55, 0.6 * tau)),
        (0, 3 * take.burst(700, 4500, 0.5 * tau)),
        (0, 1.3 * take.burst(120, 900, 1.3 * tau)),
        (0, 1.6 * take.clang(250, 3000, 2.5 * tau, modes)),
        *extra,
    )
    return dsp.saturate(take.room(crash, tau, 0.25), 2.8)


def door_open(take: Take) -> Signal:
    hinge = dsp.saw(take.phase(0.11, take.contour(0.11, (0, 310), (1, 420))), 8)
    return take.mix(
        0.27,
        (0, 0.6 * latch(take, 1900)),
        (0.06, latch(take, 1400)),
        (0.062, 0.35 * _panel(take, 0.022)),
        (0.13, 0.06 * take.fade(hinge, 0.04, 0.06)),
    )


def door_shut(take: Take) -> Signal:
    slam = (0, _panel(take, 0.04)), (0, 1.3 * take.burst(200, 1800, 0.022)), (0.022, 0.9 * latch(take, 1700))
    return dsp.saturate(take.mix(0.25, *slam), 1.5)


def crash_light(take: Take) -> Signal:
    return _crash(take, 0.25, 0.03, 8, *_crumple(take, 2, 0.05))


def crash_medium(take: Take) -> Signal:
    return _crash(take, 0.5, 0.06, 16, *_crumple(take, 12, 0.26))


def crash_heavy(take: Take) -> Signal:
    return _crash(take, 0.9, 0.11, 30, *_crumple(take, 22, 0.45), *_glass(take, 30, 0.05, 0.75, 0.75))


def crash_wall(take: Take) -> Signal:
    grit = take.debris(9, 0.05, 0.3, lambda: 0.5 * take.burst(300, 1000, 0.008))
    masonry = (0, 1.2 * take.burst(90, 320, 0.08))
    blow = (
        (0, 0.45 * take.chirp(110, 45, 0.05)),
        (0, 2.4 * take.burst(150, 900, 0.04)),
        (0, 2.5 * take.burst(700, 2500, 0.02)),
        (0, _panel(take, 0.05)),
    )
    return take.filter(dsp.saturate(take.mix(0.42, masonry, *blow, *grit), 2.5), dsp.low(1500))


def train_wreck(take: Take) -> Signal:
    steel = dsp.saw(
        take.phase(0.9, take.contour(0.9, (0, 620), (1, 380)) * (1 + 0.02 * take.wander(0.9, 30))), 4
    )
    wagons = take.debris(5, 0.2, 0.9, lambda: 2 * take.clang(140, 1400, 0.2, 12))
    scrape = (0.15, 0.3 * take.fade(steel, 0.15, 0.6))
    return _crash(take, 1.4, 0.16, 30, (0, blast(take, 1.4, 0.3)), scrape, *wagons, *_crumple(take, 14, 0.8))


def crate_break(take: Take) -> Signal:
    splinters = take.debris(10, 0, 0.09, lambda: take.burst(900, 4200, 0.004))
    planks = take.debris(7, 0.08, 0.34, lambda: 0.6 * take.clang(260, 1200, 0.016, 4))
    box = take.ring((150, 0.035, 1), (265, 0.03, 0.8), (470, 0.02, 0.7))
    return dsp.saturate(
        take.mix(0.43, (0, 0.8 * box), (0, 1.4 * take.burst(700, 4200, 0.012)), *splinters, *planks), 1.8
    )


def glass_smash(take: Take) -> Signal:
    pane = (0, take.burst(2000, 7000, 0.03)), (0, 0.6 * take.clang(900, 5000, 0.04, 12))
    return take.mix(0.45, *pane, *_glass(take, 30, 0.02, 0.37, 0.5))


def bin_clatter(take: Take) -> Signal:
    tin = take.mix(0.3, (0, take.clang(240, 2800, 0.06, 18)), (0, 0.6 * take.burst(600, 4000, 0.008)))
    return take.mix(0.55, (0, tin), (0.16, 0.55 * tin), (0.27, 0.35 * tin), (0.34, 0.2 * tin))


def car_lands(take: Take) -> Signal:
    axle = take.mix(
        0.3,
        (0, 0.5 * take.chirp(120, 48, 0.04)),
        (0, _panel(take, 0.03)),
        (0, 1.6 * take.burst(200, 2200, 0.022)),
    )
    springs = take.ring((410, 0.07, 1), (423, 0.07, 1), (1130, 0.04, 0.5))
    return dsp.saturate(take.mix(0.42, (0, axle), (0.085, 0.55 * axle), (0.03, 0.5 * springs)), 1.8)


def tyre_burst(take: Take) -> Signal:
    pop = (0, take.burst(200, 4500, 0.012)), (0, 0.35 * take.chirp(260, 90, 0.015))
    return take.mix(0.4, *pop, (0.02, 0.45 * take.burst(1500, 4000, 0.12)))
