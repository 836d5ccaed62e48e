"""A jazz blues in B flat: walking bass, ride cymbal and piano, under a saxophone and a vibraphone."""

from sandbox.assets.music import drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song

PARTS = {
    "kick": Drum(drums.kick, -12, reverb=0.1),
    "snare": Drum(drums.brush, -7, pan=0.1),
    "ride": Drum(drums.ride, -14, pan=0.45),
    "hat": Drum(drums.hat, -19, pan=-0.25),
    "crash": Drum(drums.crash, -19, pan=-0.4),
    "bass": Part(instruments.upright_bass, 0, low="F1", reverb=0.05),
    "piano": Part(instruments.piano, -5, low="F3", pan=-0.45, reverb=0.3, strum_seconds=0.004),
    "sax": Part(instruments.saxophone, -5.5, pan=0.15, reverb=0.35),
    "vibes": Part(instruments.vibraphone, -6, pan=0.2, reverb=0.35),
}

BLUES = "Bb9 | Eb9 | Bb9 | Fm7 Bb7 | Eb9 | Edim7 | Bb9 | G7b9 | Cm9 | F9 | Bb6 G7 | Cm7 F7"

WALK = """Bb1:4 D2 F2 E2 | Eb2 G2 C2 B1 | Bb1 C2 D2 E2 | F2 Ab2 Bb2 D2 | Eb2 G2 Bb2 Eb2 | E2 G2 Db2 B1 |
    Bb1 D2 F2 Ab2 | G2 F2 D2 B1 | C2 D2 Eb2 E2 | F2 Eb2 C2 A1 | Bb1 Ab1 G1 B1 | C2 Gb2 F2:2 F2? A1:4"""
STROLL = "1!:4 5 8 < | 1!:4 3 5:2 5? >:4 | 8:4 7 5 > | 1!:4 3 1 >"
TIME = {
    "ride": "x...X.o.x...X.o. | x...X.o.x.o.X...",
    "hat": "....x.......x...",
    "kick": "o.......o....... | o.......o.....x.",
    "snare": "......o......... | ..o.......x..... | ..............o. | ......x...o.....",
}
COMPING = "*:4 .:2 *!:2 .:8 | .:2 *:2 .:4 *:6 .:2 | *:3 .:3 *:4 .:2 *?:2 . | *:4 .:6 *!:4 .:2"
FILL = {"snare": "..x.o.x.X.o.x.X.", "kick": "o.......x.....X."}

LICK = ".:2 F4 Ab4 Bb4 Db5:1 ~D5:3 Bb4:2 F4"
HEAD = f"""{LICK} | G4:2 Bb4 Db5!:4 C5:2 Bb4:4 .:2 | {LICK} | Ab4:2 G4 F4 ~Ab4!:6 .:4 |
    .:2 G4 Bb4 C5 Eb5!:4 Db5:2 Bb4 | Db5:4 Bb4:2 G4:6 .:4 | {LICK} | B4:2 D5 F5!:4 Ab4:2 G4:4 .:2 |
    .:2 G4 Bb4 D5!:4 C5:2 Eb5 G5 | F5!:4 D5:2 C5 A4 F4 G4 A4 | Bb4!:6 .:10 | """
SOLO = """.:2 F5 G5 F5 Ab5! F5 D5 Bb4 | Db5:2 Eb5 G5 Bb5!:4 G5:2 F5 Eb5 |
    D5:4 F5:2 Bb4:6 .:2 G4 | Ab4:2 C5 Eb5 G5 F5! D5 Bb4 Ab4 |
    G4:4 .:2 Bb5! Bb5:4 G5:2 Eb5 | E5:2 G5 Bb5 Db6!:4 Bb5:2 G5 E5 |
    F5:2 D5 Bb4 C5 D5 F5:4 .:2 | Ab5!:2 G5 F5 Eb5 D5 B4 Ab4 G4 |
    Eb5:2 G4 Bb4 D5!:4 C5:2 Eb5 G5 | A5!:2 G5 F5 Eb5 D5 C5 Db5 D5 |
    F5:4 Bb4:2 D5 B4:4 G4 | C5:2 Eb5 G5 Gb5 F5!:8"""
ANSWERS = """ | .:12 Bb5:2 G5 | | .:10 F5:2 Ab5 Bb5 | | .:10 E5:2 G5 Bb5 | | | | |
    .:6 F5:2 G5 F5 D5 B4 | C5:2 Eb5 G5:4 F5:2 A5:6"""

SONG = Song(
    bpm=132,
    scale="Bb C Db D Eb F G Ab A",
    swing=0.65,
    swing_steps=2,
    looseness_seconds=0.007,
    parts=PARTS,
    form=(
        Section(
            "Dm7 G7 | Cm7 F7 | Bb6 G7 | Cm7 F7",
            TIME | {"bass": "1!:6 1?:2 1:6 >?:2", "piano": "*!:6 .:2 *:4 .:2 *?"},
            FILL,
        ),
        Section(BLUES, TIME | {"bass": WALK, "piano": COMPING, "sax": HEAD}, FILL),
        Section(
            BLUES, TIME | {"bass": STROLL, "piano": COMPING, "vibes": SOLO, "crash": "x|||||||||||"}, FILL
        ),
        Section(
            BLUES,
            TIME | {"bass": WALK, "piano": COMPING, "sax": HEAD, "vibes": ANSWERS, "crash": "X|||||||||||"},
            FILL,
        ),
    ),
)
