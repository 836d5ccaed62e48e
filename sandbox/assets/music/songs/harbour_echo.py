"""Dub in G minor: a one-drop beat, a deep bass, a melodica, and an echo on everything else."""

from sandbox.assets.music import drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song

PARTS = {
    "kick": Drum(drums.deep_kick, -1, reverb=0),
    "rim": Drum(drums.rim, -7, reverb=0.4),
    "splash": Drum(drums.tight_snare, -6, reverb=0.9, echo=0.6),
    "hat": Drum(drums.hat, -15, pan=0.35, reverb=0.08),
    "open": Drum(drums.open_hat, -19, pan=0.35),
    "conga": Part(drums.conga, -14, pan=-0.55, reverb=0.3),
    "tom": Part(drums.tom, -6, pan=0.3, reverb=0.5),
    "bass": Part(instruments.dub_bass, -1, low="C2", reverb=0),
    "skank": Part(instruments.piano, -7, low="Bb3", pan=-0.3, reverb=0.3),
    "chop": Part(instruments.muted_guitar, -6, low="D4", pan=0.3, reverb=0.5, echo=0.6, strum_seconds=0.005),
    "bubble": Part(instruments.organ, -15, low="D3", pan=0.4),
    "melodica": Part(instruments.melodica, -6, reverb=0.45, echo=0.35),
    "horns": Part(instruments.brass, -8, reverb=0.5, echo=0.3),
}

TURN = "Gm | Cm | Gm | Dm"
BRIDGE = "Eb | Dm | Cm | Gm | Eb | F | Cm Dm | Gm"

# At this tempo the drop falls on beats 2 and 4, and the skank on every off-beat.
ONE_DROP = {
    "kick": "....X.......X...",
    "rim": "....X.......X... | ....X.....o.X..o",
    "hat": "x.Xox.Xox.Xox.Xo | x.Xox.Xox.XoxoX.",
    "open": " | ...............x",
}
STEPPERS = ONE_DROP | {"kick": "X...X...X...X...", "conga": ".:3 D4:1 .:2 G3:1 G3? .:3 D4:1 . D4? G3:2"}
SKANK = {"skank": ".:2 *:1 .:3 *:1 .:3 *:1 .:3 *:1 *?", "bubble": ".:1 * . * . * . * . * . * . * . *"}
FILL = {"splash": "............X", "tom": ".:8 G3:1 G3? D3 D3? .:2 G2:1 G2"}

BASS = """G1!:2 G1:1 G1 .:1 Bb1 D2:2 G2:1 . F2 D2:3 .:2 | C2!:2 C2:1 C2 .:1 Eb2 G2:2 Eb2:1 . C2:3 .:1 Bb1 A1 |
    G1!:2 G1:1 G1 .:1 Bb1 D2:2 G2:1 . F2 D2:3 .:2 | D2!:3 A1:1 D2:2 F2:1 D2 .:2 C2 Bb1:1 A1:3"""
BRIDGE_BASS = "1!:3 1:1 .:2 5,:1 5, 1:2 3:1 5:3 .:2"
CALL = ".:2 D5:1 D5 G5:3 F5:1 D5:4 Bb4:2 D5 | C5:3 Eb5:1 G4:6 .:6"
TUNE = f"""{CALL} | .:2 Bb4:1 C5 D5:3 F5:1 D5:2 C5 Bb4 G4 | A4:8 . |
    {CALL} | .:2 G5 Bb5:3 A5:1 G5:2 F5 D5 F5 | A5:3 F5:1 D5:6 .:6"""
HORNS = """G4+Bb4:3 G4+Bb4:1 Bb4+Eb5!:6 .:2 Bb4+D5 G4+C5 | F4+A4:3 F4+A4:1 A4+D5!:6 .:6 |
    Eb4+G4:3 Eb4+G4:1 G4+C5!:4 G4+Bb4:2 F4+A4 Eb4+G4 D4+F4 | D4+G4!:6 .:10"""
ANSWER = " | | | | .:2 G5 Bb5:3 G5:1 Eb5:4 G5 | A5:3 F5:1 C5:6 .:2 C5 D5 | Eb5:4 C5 F5:2 D5 A4:4 | G4:8 ."

SONG = Song(
    bpm=76,
    scale="G A Bb C D Eb F",
    swing=0.6,
    looseness_seconds=0.004,
    reverb_seconds=2,
    parts=PARTS,
    form=(
        Section(
            "Gm | Dm",
            SKANK
            | {
                "hat": ONE_DROP["hat"],
                "bass": "G1:6 .:10 | D2:6 .:10",
                "chop": ".:2 *!:1 .:13",
                "horns": "G4+D5:3 G4+D5:1 Bb4+G5!:6 .:6 | ",
            },
            FILL,
        ),
        Section(f"{TURN} | {TURN}", ONE_DROP | SKANK | {"bass": BASS, "melodica": TUNE}, FILL),
        Section(
            TURN,
            ONE_DROP
            | {
                "bass": BASS,
                "chop": ".:2 *!:1 .:13 | .:10 *!:1 .:5",
                "splash": " | ....X | | ",
                "melodica": " | | .:2 D5:1 D5 G5:2 .:10 | ",
            },
            FILL,
        ),
        Section(
            BRIDGE,
            STEPPERS | SKANK | {"bass": BRIDGE_BASS, "horns": f"{HORNS} | | | | ", "melodica": ANSWER},
            FILL,
        ),
        Section(TURN, STEPPERS | SKANK | {"bass": BASS, "melodica": TUNE, "chop": " | .:14 *!:1 ."}, FILL),
    ),
)
