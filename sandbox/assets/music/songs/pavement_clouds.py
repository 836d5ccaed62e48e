"""Ambient in E flat, heard on foot: slow pads, a far piano, bells and the softest of pulses."""

from sandbox.assets.music import drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song

PARTS = {
    "pulse": Drum(drums.deep_kick, -9, reverb=0.15),
    "shaker": Drum(drums.shaker, -24, pan=0.5, reverb=0.6, echo=0.4),
    "bass": Part(instruments.sub_bass, -9, low="Ab1", reverb=0),
    "pad": Part(instruments.warm_pad, -6, low="Eb3", reverb=0.6),
    "ripple": Part(instruments.electric_piano, -13, low="Bb3", reverb=0.6),
    "piano": Part(instruments.felt_piano, -5, pan=-0.15, reverb=0.7, echo=0.25),
    "bell": Part(instruments.bell, -8, pan=0.3, reverb=0.9, echo=0.4),
    "choir": Part(instruments.choir, -15, low="Eb4", reverb=0.9),
}

HOME = "Ebmaj9 | Abmaj9 | Cm9 | Bbsus4"
AWAY = "Fm9 | Abmaj9 | Eb/G | Cm9 | Abmaj9 | Bbsus4"

DRIFT = {"pad": "*:16", "bass": "1:16"}
WALKING = DRIFT | {"ripple": "a:2 c e d f c? e? b", "pulse": "x..o....x.......", "shaker": "..x...o...x...oo"}

CALL = ".:2 G4 Bb4 F5:6 Eb5:4 | C5:6 Bb4:2 G4:8"
TUNE = f"{CALL} | .:2 G4 Bb4 D5:6 Eb5:4 | Bb4:16 | {CALL} | .:2 Eb5 G5 Bb5:6 G5:4 | F5:16"
BELLS = "Ab5:6 G5:2 C5:8 | Eb5:6 G5:2 Bb5:8 | G5:6 F5:2 Eb5:4 Bb4 | D5:16 | C5:4 Eb5 G5 C6 | Bb5:8 F5"

SONG = Song(
    bpm=60,
    scale="Eb F G Ab Bb C D",
    looseness_seconds=0.012,
    reverb_seconds=3.2,
    loudness_lufs=-26,
    parts=PARTS,
    form=(
        Section("Abmaj9 | Bbsus4", DRIFT | {"bell": ".:4 Eb6?:6 Bb5? | .:6 F5?:10"}),
        Section(f"{HOME} | {HOME}", DRIFT | {"piano": TUNE, "ripple": "a?:4 c? e? d?"}),
        Section(AWAY, WALKING | {"bell": BELLS, "choir": "c:16"}),
        Section(
            "Ebmaj9 | Abmaj9 | Cm9 | Ebmaj9", WALKING | {"piano": TUNE, "bell": ".:12 Bb5?:4 | .:10 Eb6?:6"}
        ),
    ),
)
