"""The voices of VOCALCOM. They share one handle, and those in the street are rate-limited."""

from sandbox.engine.arithmetic import mod, wrap
from sandbox.engine.desk import Desk
from sandbox.engine.formats.bank import MAX_VOICE_BYTES, VOICE_RECORDS
from sandbox.engine.levels import Levels
from sandbox.engine.modes import Mode
from sandbox.engine.observer import Why
from sandbox.engine.placement import distance, pan_of
from sandbox.engine.players.handle import MAX_VOLUME, Owner
from sandbox.engine.world import FAR, Body

VOICE = Owner("voice")
UNPLACED_PAN = 63
FIRST_CHEER = 7
LIMITED_COP_KINDS = (0x12, 0x13, 0x14)
COP_KINDS = (*LIMITED_COP_KINDS, 0x15)
COP_PAUSE_CALLS = 50
FIRST_SHOUT, SHOUTS = 0x1E, 21
FIRST_PANIC_B, PANICS_B = 0x34, 9
FIRST_PANIC_C, PANICS_C = 0x3E, 8


class Countdown:
    """A count of calls to be ignored. Quirk: it is a signed byte, so calls out of earshot can wrap it."""

    def __init__(self, calls: int) -> None:
        self.calls = calls

    def tick(self) -> int:
        """Take one off, and return what it was before."""
        before, self.calls = self.calls, wrap(self.calls - 1, 8)
        return before


class Voices:
    def __init__(self, desk: Desk, levels: Levels) -> None:
        self._desk = desk
        self._levels = levels
        self._last_cop_kind = 0
        self._cop_waits = {kind: Countdown(0) for kind in LIMITED_COP_KINDS}
        self._shout_wait, self._panic_b_wait, self._panic_c_wait = Countdown(3), Countdown(2), Countdown(1)

    def play(self, number: int) -> None:
        """Snd_PlayVoice. Quirk: a number past the last voice only centres and raises the one playing."""
        if not self._levels.gate_open:
            return
        if handle := self._desk.voice.voice:
            self._desk.driver.set_sample_pan(handle, UNPLACED_PAN)
            self._desk.driver.set_sample_volume(handle, MAX_VOLUME)
        if number < VOICE_RECORDS:
            self._start(number, UNPLACED_PAN)

    def play_cheer(self) -> None:
        """Snd_PlayRandomVoice."""
        number = FIRST_CHEER + (self._desk.chance.draw() & 3)
        if self._may_speak(VOICE, number):
            self._start(number, UNPLACED_PAN)

    def play_cop(
        self, x: int, y: int, z: int, kind: int, variant: int, *, owner: Owner = VOICE, follow: bool = False
    ) -> None:
        """Snd_PlayPedVoice: line `kind` (0x12..0x15) by one of three speakers, but never twice running."""
        number = kind + len(COP_KINDS) * mod(variant, 3)
        if kind not in COP_KINDS or not self._may_speak(owner, number):
            return
        wait = self._cop_waits.get(kind, Countdown(0))
        if kind == self._last_cop_kind or wait.tick() > 0:
            self._desk.refuse(owner, Why.RATE_LIMITED, self._desk.voice_bank, number)
        elif self._start_placed(number, Body(x=x, y=y, z=z), owner, follow):
            self._last_cop_kind, wait.calls = kind, COP_PAUSE_CALLS

    def play_shout(self, x: int, y: int, z: int, *, owner: Owner = VOICE, follow: bool = False) -> None:
        """Snd_PlayScream."""
        draw = self._desk.chance.draw()
        number = FIRST_SHOUT + draw % SHOUTS
        self._call_out(number, self._shout_wait, 4 + draw % 6, Body(x=x, y=y, z=z), owner, follow)

    def play_panic_b(self, x: int, y: int, z: int, *, owner: Owner = VOICE, follow: bool = False) -> None:
        """Snd_PlayVoiceB."""
        number = FIRST_PANIC_B + self._desk.chance.draw() % PANICS_B
        self._call_out(number, self._panic_b_wait, 2, Body(x=x, y=y, z=z), owner, follow)

    def play_panic_c(self, x: int, y: int, z: int, *, owner: Owner = VOICE, follow: bool = False) -> None:
        """Snd_PlayVoiceC."""
        number = FIRST_PANIC_C + self._desk.chance.draw() % PANICS_C
        self._call_out(number, self._panic_c_wait, 3, Body(x=x, y=y, z=z), owner, follow)

    def _call_out(
        self, number: int, wait: Countdown, pause: int, body: Body, owner: Owner, follow: bool
    ) -> None:
        if not self._may_speak(owner, number):
            return
        if wait.tick() >= 0:
            self._desk.refuse(owner, Why.RATE_LIMITED, self._desk.voice_bank, number)
        elif self._start_placed(number, body, owner, follow):
            wait.calls = pause

    def _may_speak(self, owner: Owner, number: int) -> bool:
        gate_open = self._levels.gate_open
        if gate_open and not self._desk.is_playing(self._desk.voice):
            return True
        self._desk.refuse(owner, Why.VOICE_BUSY if gate_open else Why.SFX_OFF, self._desk.voice_bank, number)
        return False

    def _start_placed(self, number: int, body: Body, owner: Owner, follow: bool) -> bool:
        """Returns whether it was within earshot."""
        if distance(self._desk.host, body.x, body.y) >= FAR:
            self._desk.refuse(owner, Why.OUT_OF_RANGE, self._desk.voice_bank, number)
            return False
        self._start(number, pan_of(self._desk.host, body.x), owner, body, follow)
        return True

    def _start(
        self, number: int, pan: int, owner: Owner = VOICE, body: Body | None = None, follow: bool = False
    ) -> None:
        """Snd_VoicePlay. Quirk: it sets the volume last, so a voice is as loud far away as close by."""
        desk, bank = self._desk, self._desk.voice_bank
        if desk.running is not Mode.GAME:
            return
        _, length, rate_hz = bank.record(number)
        desk.start(
            desk.voice,
            bank,
            number,
            clip=bank.clip(number, length=min(length, MAX_VOICE_BYTES)),
            rate_hz=desk.chance.jitter(rate_hz) if number >= FIRST_SHOUT else rate_hz,
            volume=self._levels.handle_volume,
            pan=pan,
            owner=owner,
            body=body,
            follow=follow,
        )
