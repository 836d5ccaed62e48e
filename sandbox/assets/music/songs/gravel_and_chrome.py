"""Rock in D minor: a double-tracked riff, a chugging verse, a chorus and a guitar solo."""

from sandbox.assets.music import drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song

PARTS = {
    "kick": Drum(drums.kick, -1, reverb=0.05),
    "snare": Drum(drums.snare, -1, reverb=0.35),
    "hat": Drum(drums.hat, -16, pan=0.35),
    "open": Drum(drums.open_hat, -18, pan=0.35),
    "ride": Drum(drums.ride, -20, pan=-0.35),
    "crash": Drum(drums.crash, -11, pan=-0.25),
    "tom": Part(drums.tom, -2, pan=0.15, reverb=0.3),
    "bass": Part(instruments.finger_bass, -3, low="E1", reverb=0),
    "chords": Part(instruments.power_chord, -3.5, low="E2", reverb=0.12),
    "chug": Part(instruments.palm_mute, -3.5, low="E2", reverb=0.1),
    "organ": Part(instruments.organ, -15, low="A3", reverb=0.3),
    "lead": Part(instruments.lead_guitar, -5.5, pan=0.05, reverb=0.35, echo=0.22),
}

RIFF_CHORDS = "Dm | Dm | Dm | C"
VERSE = "Dm | Dm | C | G | Dm | Dm | Bb | C"
CHORUS = "Bb | F | C | Dm | Bb | F | Gm | A"

BEAT = {"kick": "X.....x.X....... | X.....x.X.x.....", "snare": "....X.......X...", "crash": "X|||||||"}
TIGHT = BEAT | {"hat": "X.x.X.x.X.x.X.x."}
WIDE = BEAT | {"kick": "X.x...x.X.x.....", "ride": "X.x.X.x.X.x.X.x.", "crash": "X|||"}
FILL = {"snare": "....X.xxX.xx", "tom": ".:10 G3:1 G3 D3 D3 A2! A2", "hat": "X.x.", "ride": "X.x."}

RIFF = """D3!:3 .:1 D3:2 F3!:4 D3:2 G3!:4 | _:2 F3 D3 C3!:4 A2:2 C3:4 |
    D3!:3 .:1 D3:2 F3!:4 D3:2 Ab3:1 G3!:3 | _:2 F3 D3 C3!:10"""
RIFF_BASS = """D2!:3 .:1 D2:2 F2!:4 D2:2 G2!:4 | _:2 F2 D2 C2!:4 A1:2 C2:4 |
    D2!:3 .:1 D2:2 F2!:4 D2:2 Ab2:1 G2!:3 | _:2 F2 D2 C2!:4 C2:2 G1 C2"""
OPENING = BEAT | {"chords": RIFF, "bass": RIFF_BASS, "open": "x...x...x...x..."}
EIGHTHS = "1!:2 1 1 1! 1 1 1! 1 | 1!:2 1 1 1! 1 1 5 1"
RINGING = {"chords": "1!:6 1:6 1:4", "bass": EIGHTHS, "organ": "*:16"}

CALL = ".:4 A4:2 C5 ~D5:4 C5:2 A4 | F4:2 G4 ~A4:8 .:4"
VERSE_TUNE = f"""{CALL} | .:4 G4:2 A4 C5:4 A4:2 G4 | F4:2 ~G4:6 D4:4 . |
    {CALL} | .:2 F4 Bb4 C5 ~D5:6 F5:2 | ~E5:12 .:4"""
ANTHEM = """F5!:6 D5 F5:4 | A5!:6 G5:2 F5:4 C5 | E5:6 ~G5 E5:4 | F5:2 E5 ~D5:10 .:2 |
    F5!:6 D5 F5:4 | A5!:6 C6 A5:4 | Bb5!:6 A5:2 G5:4 F5 | ~E5:8 C#5:4 E5"""
SOLO = """G5:1 ~A5!:7 F5:2 D5 F5 D5 | C5:1 D5 F5 D5 C5 A4 C5 A4 G4 ~A4:7 |
    G4:2 C5 E5 G5 ~A5:4 G5:2 E5 | F5:1 ~G5!:7 D5:2 B4 G4:4 |
    A5:1 F5 D5 A5 F5 D5 A5 F5 D5 A5 F5 D5 C6:4 | D6!:10 C6:2 A5 G5 |
    F5:1 G5 F5 D5 F5:4 Bb5:2 A5 F5 D5 | E5:2 G5 ~C6!:12"""

SONG = Song(
    bpm=140,
    scale="D E F G A Bb C",
    looseness_seconds=0.004,
    parts=PARTS,
    form=(
        Section(f"{RIFF_CHORDS} | {RIFF_CHORDS}", OPENING, FILL),
        Section(VERSE, TIGHT | {"chug": "1!:2 1 1 1! 1 1 1! 1", "bass": EIGHTHS, "lead": VERSE_TUNE}, FILL),
        Section(CHORUS, WIDE | RINGING | {"lead": ANTHEM}, FILL),
        Section(
            RIFF_CHORDS,
            {
                "bass": RIFF_BASS,
                "chug": RIFF,
                "kick": "X...X...X...X...",
                "tom": "A2:2 A2? D3 A2? A2 A2? D3 A2?",
            },
            FILL,
        ),
        Section(VERSE, TIGHT | {"chords": "1!:16", "bass": EIGHTHS, "lead": SOLO}, FILL),
        Section(CHORUS, WIDE | RINGING | {"lead": ANTHEM}, FILL),
    ),
)
