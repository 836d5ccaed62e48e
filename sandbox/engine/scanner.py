"""The police scanner: a report becomes a queue of words, spoken one after another."""

from sandbox.engine.desk import Desk
from sandbox.engine.levels import Levels
from sandbox.engine.players.handle import Owner, Room
from sandbox.engine.samples import Sample

SCANNER = Owner("scanner")
WORD_RATE_HZ = 6000
OPENINGS = 3
DISTRICTS = 20
CRIMES = (9, 12, 14, 24, 28, 32, 34, 35, 42, 71, 90, 91, 96)
CODE_WORDS = {crime: word for word, crime in enumerate(CRIMES, Sample.FIRST_CODE + 1)}
JOINING_WORDS = {0: Sample.FIRST_JOINING_WORD, 2: Sample.FIRST_JOINING_WORD + 2}
DIRECTION_WORDS = {
    1: (Sample.SOUTH,),
    2: (Sample.NORTH,),
    3: (Sample.EAST,),
    4: (Sample.WEST,),
    5: (Sample.CENTRAL,),
    6: (Sample.SOUTH, Sample.EAST),
    7: (Sample.NORTH, Sample.EAST),
    8: (Sample.SOUTH, Sample.WEST),
    9: (Sample.NORTH, Sample.WEST),
}


class Scanner:
    def __init__(self, desk: Desk, levels: Levels) -> None:
        self._desk = desk
        self._levels = levels
        self.queue: list[int] = []
        """The samples still to be spoken."""

    def report(self, crime: int, kind: int, direction: int, area: int) -> None:
        """Snd_PoliceRadio (0x404880). It cuts off the report before it."""
        if not self._levels.gate_open or area & 255 == 0:
            return
        self._desk.stop(self._desk.menu)
        self.queue = [
            Sample.FIRST_OPENING + self._desk.chance.draw() % OPENINGS,
            Sample.TEN,
            CODE_WORDS.get(crime, Sample.FIRST_CODE),
            JOINING_WORDS.get(kind, Sample.FIRST_JOINING_WORD + 1),
            *DIRECTION_WORDS.get(direction, ()),
            Sample.FIRST_DISTRICT + ((area - 1) & 255) % DISTRICTS,
            Sample.SIGN_OFF,
        ]

    def update(self) -> None:
        desk = self._desk
        if self.queue and not desk.is_playing(desk.menu):
            desk.start(
                desk.menu,
                desk.level_bank,
                self.queue.pop(0),
                # Quirk: whatever rate the sample was recorded at.
                rate_hz=WORD_RATE_HZ,
                volume=self._levels.handle_volume,
                owner=SCANNER,
                room=Room.CABIN,
            )

    def silence(self) -> None:
        self._desk.stop(self._desk.menu)
        self.queue = []
