"""The handle layer (0x471bc0..0x473430): the running mode's channels and banks, and starting a sound."""

from sandbox.engine.banks import LoadedBank
from sandbox.engine.chance import Chance
from sandbox.engine.channel import Channel, Loop
from sandbox.engine.data import SoundData, Tables
from sandbox.engine.formats.bank import LEVEL_RECORDS, VOICE_RECORDS
from sandbox.engine.formats.pcm import Clip
from sandbox.engine.modes import Mode
from sandbox.engine.observer import Observer, Why
from sandbox.engine.placement import OriginalPlacement, Placement
from sandbox.engine.placement3d import Placement3D
from sandbox.engine.players.driver import Driver
from sandbox.engine.players.handle import MAX_VOLUME, Owner, Room, Status
from sandbox.engine.world import Body, Kind, SndHost, SndWorld

SHOTS = 3
FRONTEND_ROTATION = 4


class Desk:
    """What the parts of the sound code share. It holds no rule about which sound plays."""

    def __init__(self, data: SoundData, host: SndHost, tables: Tables, driver: Driver) -> None:
        self.data = data
        self.host = host
        self.tables = tables
        self.driver = driver
        self.placement = self._placement()
        self.world = SndWorld(player_kind=Kind.ON_FOOT, view_kind=Kind.ON_FOOT)
        self.observer: Observer | None = None
        self.chance = Chance(host)
        self.running = Mode.NONE
        self.level_bank = LoadedBank(LEVEL_RECORDS)
        self.voice_bank = LoadedBank(VOICE_RECORDS)

        self.loops: list[Loop] = []
        self.shots = [Channel(f"shot{number}") for number in range(SHOTS)]
        self.pos3d, self.menu, self.voice, self.talk = map(Channel, ("pos3d", "menu", "voice", "talk"))
        self.stereo = [Channel(f"stereo{number}") for number in range(FRONTEND_ROTATION)]
        self.mono = [Channel(f"mono{number}") for number in range(FRONTEND_ROTATION)]
        self.game_channels = [*self.shots, self.pos3d, self.menu, self.voice, self.talk]
        """All but the loops."""
        self.frontend_channels = [*self.stereo, *self.mono]

    def open(self, mode: Mode) -> None:
        """Snd_StartupGame (0x471be0) and Snd_StartupFrontend (0x471f10)."""
        self.running = mode
        self.driver.set_master_volume(MAX_VOLUME)
        if mode is Mode.GAME:
            self._allocate_loops()
        for channel in self.game_channels if mode is Mode.GAME else self.frontend_channels:
            channel.voice = self.driver.allocate_sample()

    def close(self) -> None:
        """Stop and release every handle that the mode still has."""
        self._release([*self.loops, *self.game_channels, *self.frontend_channels])
        self.loops = []
        self.running = Mode.NONE

    def change_driver(self, driver: Driver) -> None:
        """The loops start again at the next update, since the placements keep them in different pools."""
        self._release([*self.loops])
        driver.take_over(self.driver)
        self.driver = driver
        self.placement = self._placement()
        if self.running is Mode.GAME:
            self._allocate_loops()

    def is_playing(self, channel: Channel) -> bool:
        return channel.voice is not None and self.driver.sample_status(channel.voice) is Status.PLAYING

    def start(
        self,
        channel: Channel,
        bank: LoadedBank,
        sample: int,
        *,
        rate_hz: int,
        volume: int,
        owner: Owner,
        pan: int | None = None,
        clip: Clip | None = None,
        loop_count: int = 1,
        room: Room = Room.DRY,
        body: Body | None = None,
        follow: bool = False,
    ) -> None:
        """Replace what `channel` plays. By default it keeps its pan, and plays the whole sample."""
        voice, driver = channel.voice, self.driver
        if voice is None:
            return
        if self.observer and self.is_playing(channel):
            why = Why.CHANNEL_TAKEN if channel in self.shots else Why.REPLACED
            self.observer.silenced(voice.owner, why, channel.bank, channel.sample)
        channel.bank, channel.sample, channel.body, channel.follows = bank.name, sample, body, follow
        voice.owner = owner
        driver.set_sample_clip(voice, clip or bank.clip(sample))
        driver.set_sample_rate(voice, rate_hz)
        driver.set_sample_volume(voice, volume)
        if pan is not None:
            driver.set_sample_pan(voice, pan)
        driver.set_sample_loop_count(voice, loop_count)
        driver.set_sample_room(voice, Room.SURROUNDINGS if body else room)
        driver.set_sample_place(voice, None)
        driver.start_sample(voice)
        self.placement.place_shots(self.world, [channel])
        if self.observer:
            self.observer.started(channel)

    def stop(self, *channels: Channel) -> None:
        for channel in channels:
            if channel.voice:
                self.driver.end_sample(channel.voice)

    def refuse(self, owner: Owner, why: Why, bank: LoadedBank | None = None, sample: int = -1) -> None:
        """Tell the observer why a sound is not heard."""
        if self.observer:
            self.observer.silenced(owner, why, bank.name if bank else "", sample)

    def _placement(self) -> Placement:
        return Placement3D(self.driver, self.host) if self.driver.pool_3d else OriginalPlacement(self.driver)

    def _allocate_loops(self) -> None:
        numbers = range(self.placement.loop_limit)
        self.loops = [Loop(f"loop{number}", self.placement.allocate_loop()) for number in numbers]

    def _release(self, channels: list[Channel]) -> None:
        for channel in channels:
            if channel.voice:
                self.driver.release_sample(channel.voice)
                channel.voice = None
