"""Funk in E dorian: a busy bass, scratching guitar, clavinet and a horn section."""

from sandbox.assets.music import drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song

PARTS = {
    "kick": Drum(drums.kick, 0, reverb=0.03),
    "snare": Drum(drums.snare, -3),
    "hat": Drum(drums.hat, -18, pan=0.3, reverb=0.05),
    "open": Drum(drums.open_hat, -18, pan=0.3),
    "crash": Drum(drums.crash, -14, pan=-0.3),
    "conga": Part(drums.conga, -12, pan=-0.5),
    "tom": Part(drums.tom, -4, pan=0.2),
    "bass": Part(instruments.slap_bass, -1, low="E1", reverb=0),
    "guitar": Part(instruments.muted_guitar, -8, low="B3", pan=0.65, strum_seconds=0.004),
    "clav": Part(instruments.clavinet, -11, low="E3", pan=-0.65),
    "organ": Part(instruments.organ, -14, low="A3", reverb=0.3),
    "horns": Part(instruments.brass, -5, low="D4", reverb=0.35),
    "sax": Part(instruments.saxophone, -5, pan=-0.1, reverb=0.35),
}

VAMP = "Em7 | Em7 | A9 | A9"
VERSE = f"{VAMP} | Em7 | Em7 | A9 | B7"
BRIDGE = "Gmaj7 | F#m7 | Em9 | A9 | Gmaj7 | F#m7 Bm7 | A9 | B7"

BEAT = {
    "kick": "X..x..x...X..... | X.x....x..X..x..",
    "snare": "....X..o.o..X..o | .o..X..o.o..X...",
    "hat": "XoxoXoxoXoxoXoxo | XoxoXoxoXoxoXo..",
    "open": " | ..............x.",
}
RHYTHM = BEAT | {
    "bass": "1!:2 .:1 1 . 8! 1? . 5 7 8!:2 .:1 5 7 8? | 1!:2 1:1 .:2 8!:1 . 7 . 5 1:2 3:1 1? 5 >",
    "guitar": "*?:1 . *! *? . *? *! . *? *! . *? *! . *? *?",
}
CLAV = "1:1 . 8 7 . 1? 5 . 8! . 1? 7 . 5 7 ."
CONGA = ".:2 D4:1 D4? .:2 A3 .:2 D4:1 . A3? G3 G3:2"
CRASH = {"crash": "X|||||||"}
FILL = {"snare": "....X..oXx.x", "tom": ".:12 D3:1 D3 A2 E2", "hat": "XoxoXoxo", "open": ""}

RIFF = """B4+E5!:2 .:1 B4+D5 . G4+B4 B4+D5:2 B4+E5!:1 .:5 G4+B4:1 B4+D5 |
    D5+G5!:3 B4+E5:1 .:2 B4+D5:1 B4+E5!:3 .:6"""
HEAD = f"""{RIFF} | C#5+E5!:2 .:1 C#5+E5 . A4+C#5 B4+D5:2 C#5+E5!:1 .:3 E5+G5:2 D5+F#5 |
    C#5+E5!:6 .:4 *!:1 .:2 *!:1 .:2 |
    {RIFF} | E5+A5!:3 E5+G5 C#5+E5:2 B4+D5:1 A4+C#5 G4+B4:2 E4+A4 .:2 | *!:1 .:2 *!:1 .:2 *!:6 .:4"""
SONG_LINE = """.:2 B4 D5 F#5!:6 E5:2 D5 | E5:3 C#5 A4:6 .:2 A4 |
    G4:2 B4 D5 F#5!:4 G5:2 F#5 D5 | ~E5:10 .:6 |
    .:2 B4 D5 F#5:4 ~A5!:6 | A5:2 F#5 E5 C#5 D5:3 F#5 B4:2 |
    C#5:3 E5 G5:4 F#5:2 E5 C#5 | D#5:3 F#5 ~B5!:6 .:4"""
SOLO = """.:2 E5:1 G5 E5 D5 B4:2 D5:1 ~E5!:3 .:4 |
    .:1 B4 D5 E5 G5:2 A5:1 Bb5 A5 G5 E5:2 D5:1 E5:3 |
    .:2 G5 ~A5!:4 G5:1 E5 C#5:2 B4:1 A4:3 | .:4 A4:1 B4 C#5 E5 G5!:3 F#5 E5:2"""

SONG = Song(
    bpm=106,
    scale="E F# G A B C# D",
    swing=0.54,
    looseness_seconds=0.004,
    reverb_seconds=0.9,
    parts=PARTS,
    form=(
        Section(VAMP, RHYTHM | CRASH, FILL | {"horns": ".:10 *!:1 .:2 *!:3"}),
        Section(VERSE, RHYTHM | CRASH | {"horns": HEAD, "clav": CLAV}, FILL),
        Section(
            BRIDGE,
            RHYTHM
            | CRASH
            | {
                "bass": "1!:3 1:1 .:2 5 8!:3 5:1 .:1 1 5 >",
                "organ": "*:16",
                "sax": SONG_LINE,
                "conga": CONGA,
            },
            FILL,
        ),
        Section(VAMP, BEAT | {"conga": CONGA, "clav": CLAV, "sax": SOLO, "bass": "1!:3 .:11 5:1 7"}, FILL),
        Section(
            VERSE, RHYTHM | CRASH | {"horns": HEAD, "clav": CLAV, "conga": CONGA, "organ": "*?:16"}, FILL
        ),
    ),
)
