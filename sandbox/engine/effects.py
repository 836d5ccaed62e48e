"""One-shots from the level bank: placed effects, the frontend's sounds and the talk handle."""

from operator import attrgetter

from sandbox.engine.arithmetic import div, float32
from sandbox.engine.desk import FRONTEND_ROTATION, Desk
from sandbox.engine.formats.bank import FRONTEND_STEREO_RECORDS
from sandbox.engine.levels import Levels
from sandbox.engine.observer import Why
from sandbox.engine.placement import distance, pan_of
from sandbox.engine.players.handle import CENTRE, NOBODY, Owner, Room
from sandbox.engine.samples import Sample
from sandbox.engine.world import FAR, Body

TALK, MENU = Owner("talk"), Owner("menu")
NOISE_VOLUME = float32(0.55)
TALK_VOLUME = float32(0.47)
TALK_RATE_HZ = 16000
TALK_CHOICES = 15
SHORT_TEXT, MEDIUM_TEXT = 40, 90
TUNING_NOISES = 4


class Effects:
    """Where a call takes `owner` and `follow`, they change nothing in the original's placement."""

    def __init__(self, desk: Desk, levels: Levels) -> None:
        self._desk = desk
        self._levels = levels
        self._stereo_turn = 0
        self._mono_turn = 0
        self._tuning_turn = 0

    def play_at(
        self, x: int, y: int, z: int, sample: int, *, owner: Owner = NOBODY, follow: bool = False
    ) -> None:
        """Snd_PlayAt."""
        if self._levels.gate_open:
            self.play_3d(x, y, z, sample, owner=owner, follow=follow)
        else:
            self._desk.refuse(owner, Why.SFX_OFF, self._desk.level_bank, sample)

    def play_at_xy(self, x: int, y: int, sample: int, *, owner: Owner = NOBODY, follow: bool = False) -> None:
        """Snd_PlayAtXY."""
        self.play_at(x, y, 0, sample, owner=owner, follow=follow)

    def play_at_object(self, x: int, y: int, z: int, *, owner: Owner = NOBODY, follow: bool = False) -> None:
        """Snd_PlayAtObject: one of two bodily noises."""
        sample = Sample.FIRST_BODY_NOISE + (self._desk.chance.draw() & 1)
        self.play_at(x, y, z, sample, owner=owner, follow=follow)

    def play_3d(
        self, x: int, y: int, z: int, sample: int, *, owner: Owner = NOBODY, follow: bool = False
    ) -> None:
        """Snd_Play3D (0x4046b0): an idle shot channel, or else the one whose sound began farthest away."""
        desk, bank = self._desk, self._desk.level_bank
        away = distance(desk.host, x, y)
        if away >= FAR:
            return desk.refuse(owner, Why.OUT_OF_RANGE, bank, sample)
        shot = next((shot for shot in desk.shots if not desk.is_playing(shot)), None)
        if shot is None:
            shot = max(desk.shots, key=attrgetter("distance"))
            if away > shot.distance and sample != Sample.EXPLOSION:
                return desk.refuse(owner, Why.SHOTS_BUSY, bank, sample)
        shot.distance = away
        return desk.start(
            shot,
            bank,
            sample,
            # Quirk: the original tests the channel's number for the sample's, so every shot is detuned.
            rate_hz=desk.chance.jitter(bank.rate(sample)),
            volume=self._levels.handle_volume,
            pan=pan_of(desk.host, x),
            owner=owner,
            body=Body(x=x, y=y, z=z),
            follow=follow,
        )

    def play_ui(
        self, x: int, y: int, z: int, sample: int, *, owner: Owner = NOBODY, follow: bool = False
    ) -> None:
        """Snd_PlayUI: the one kind of one-shot that fades with distance."""
        desk, bank = self._desk, self._desk.level_bank
        away = distance(desk.host, x, y)
        if not self._levels.gate_open or away >= FAR:
            return desk.refuse(owner, Why.OUT_OF_RANGE if away >= FAR else Why.SFX_OFF, bank, sample)
        volume = desk.placement.nearness(away) >> 1
        if not desk.placement.keeps_faults:
            volume = volume * self._levels.sfx >> 7
        return desk.start(
            desk.pos3d,
            bank,
            sample,
            rate_hz=desk.chance.jitter(bank.rate(sample)),
            volume=volume >> desk.host.is_covered(x, y, desk.host.listener[2]),
            pan=pan_of(desk.host, x),
            owner=owner,
            body=Body(x=x, y=y, z=z),
            follow=follow,
        )

    def play_frontend(self, sample: int) -> None:
        """Snd_PlaySampleN."""
        if self._levels.gate_open:
            self.start_frontend(sample)

    def start_frontend(self, sample: int) -> None:
        """`play_frontend` without its gate, as the exit jingle is played."""
        desk, bank = self._desk, self._desk.level_bank
        jittered_hz = desk.chance.jitter(bank.rate(sample))
        if sample < FRONTEND_STEREO_RECORDS:
            self._stereo_turn = (self._stereo_turn + 1) % FRONTEND_ROTATION
            channel, channels, rate_hz, pan = desk.stereo[self._stereo_turn], 2, jittered_hz, CENTRE
        else:
            self._mono_turn = (self._mono_turn + 1) % FRONTEND_ROTATION
            # Quirk: the random pan is never to the left.
            pan = CENTRE + (desk.host.rand() & 31)
            channel, channels, rate_hz = desk.mono[self._mono_turn], 1, bank.rate(sample)
        desk.start(
            channel,
            bank,
            sample,
            clip=bank.clip(sample, channels=channels, bits=16),
            rate_hz=rate_hz,
            volume=self._levels.handle_volume,
            pan=pan,
            owner=MENU,
            room=Room.SMALL_ROOM,
        )

    def play_tuning(self) -> None:
        """Snd_PlayRadioStatic: the next of four tuning noises."""
        if self._levels.gate_open:
            self.start_noise(Sample.FIRST_TUNING + self._tuning_turn)
            self._tuning_turn = (self._tuning_turn + 1) % TUNING_NOISES

    def play_pager(self) -> None:
        """Snd_PlaySample28."""
        if self._levels.gate_open:
            self.start_noise(Sample.PAGER)

    def start_noise(self, sample: int) -> None:
        """A sample on the talk handle at its own rate, ungated."""
        desk, bank = self._desk, self._desk.level_bank
        volume = int(self._levels.handle_volume * NOISE_VOLUME)
        desk.start(
            desk.talk, bank, sample, rate_hz=bank.rate(sample), volume=volume, owner=TALK, room=Room.CABIN
        )

    def play_talk(self, text: str) -> None:
        """Snd_PlayTalk: babble, made of a run of the scanner's words played fast. Longer text gives more."""
        if not self._levels.gate_open:
            return
        desk, bank = self._desk, self._desk.level_bank
        first = Sample.FIRST_OPENING + desk.host.rand() % TALK_CHOICES
        last = Sample.FIRST_TALK_END + desk.host.rand() % TALK_CHOICES
        length = bank.record(last).offset - bank.record(first).offset
        if len(text) < MEDIUM_TEXT:
            length = div(length, 3) * (1 if len(text) < SHORT_TEXT else 2)
        desk.start(
            desk.talk,
            bank,
            first,
            clip=bank.clip(first, length=length),
            rate_hz=TALK_RATE_HZ,
            volume=int(self._levels.handle_volume * TALK_VOLUME),
            owner=TALK,
            room=Room.CABIN,
        )
