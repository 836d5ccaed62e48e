"""Country in G: a train beat, root-and-fifth bass, banjo rolls, pedal steel and fiddle."""

from sandbox.assets.music import drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song

PARTS = {
    "kick": Drum(drums.kick, -5, reverb=0.05),
    "brush": Drum(drums.brush, -9, pan=0.1),
    "rim": Drum(drums.rim, -13, pan=0.1),
    "bass": Part(instruments.upright_bass, 0.5, low="G1", reverb=0.03),
    "guitar": Part(instruments.acoustic_guitar, -8, low="G3", pan=-0.6, strum_seconds=0.009),
    "banjo": Part(instruments.banjo, -14, low="D4", pan=0.6),
    "picking": Part(instruments.banjo, -8, pan=0.25),
    "steel": Part(instruments.pedal_steel, -4, pan=-0.1, reverb=0.45),
    "fiddle": Part(instruments.fiddle, -7, pan=0.15, reverb=0.4),
}

VERSE = "G | G | C | G | G | Em | A7 D7 | G"
CHORUS = "C | C | G | G | C | G Em | Am D7 | G"

BAND = {
    "kick": "X.......X.......",
    "brush": "o.ooX.ooo.ooX.oo | o.ooX.ooo.ooX.xo",
    "bass": "1!:6 .:2 5,:6 .:2",
    "guitar": "a:4 *!:2 *? b:4 *!:2 *?",
}
ROLLING = BAND | {"banjo": "a!:1 b d a! b d a! c b! c d b! c d a! d", "rim": "....x.......x..."}
WALK_UP = {"bass": "G1!:4 G1 A1 B1", "brush": "o.ooX.ooxoxoXxXx"}
WALK_HOME = {"bass": "G1!:4 D2 E2 F#2", "brush": "o.ooX.oox.xxX.xx"}

CALL = "A4:1 ~B4:5 D5:2 B4:4 A4:2 G4"
STEEL = f"""{CALL} | E4:2 ~G4:4 D4:6 G4:2 A4 |
    G4+C5:2 ~C5+E5:6 C5+E5:4 ~B4+D5:2 ~A4+C5 | F#4+A4:1 ~G4+B4:11 .:4 |
    {CALL} | B4:2 ~E5:6 D5:2 B4 G4:4 | A4:4 ~C#5 D5:2 C5 A4 F#4 | ~G4:12 .:4"""
FIDDLE = """E5:4 ~G5:6 E5:2 G5 A5 | G5:4 E5:2 D5 C5:4 D5:2 E5 | D5:4 ~G5:6 D5:2 B4 A4 |
    B4:1 C5 ~D5:10 B4:2 D5 |
    E5:4 ~G5:6 E5:2 G5 A5 | B5:4 A5:2 G5 E5:4 G5 | A5:2 G5 E5 C5 D5 F#5 A5 F#5 | G5:12 .:4"""
BREAKDOWN = """G4:1 A4 Bb4 B4 D5 G5 B4 D5 G5! E5 D5 B4 D5 B4 A4 G4 |
    D4 E4 G4 D5 G4 A4 B4! D5 G5 B4 D5 G5 D5:2 B4 |
    C5!:1 E5 G5 C5 E5 G5 A5! G5 E5 C5 E5 G5 E5 D5 C5 A4 | Bb4 B4! D5 G5 B4 D5 G5 D5 B4! A4 G4 E4 D4:4 |
    G4:1 A4 Bb4 B4 D5 G5 B4 D5 G5! E5 D5 B4 D5 E5 G5 A5 | B5! G5 E5 B5 G5 E5 B4! E5 G5 B4 E5 G5 E5:2 D5 |
    C#5!:1 E5 A5 C#5 E5 A5 G5 E5 D5! F#5 A5 D5 C5 A4 F#4 A4 | G4!:2 A4:1 Bb4 B4 D5 E5 D5 G5!:8"""
SWELLS = "E4+G4?:16 | G4+C5?:16 | ~G4+B4:16 | D4+G4?:16 | ~E4+G4:16 | G4+B4?:16 | A4+C5?:16 | ~G4+B4:16"

SONG = Song(
    bpm=112,
    scale="G A B C D E F#",
    swing=0.53,
    looseness_seconds=0.005,
    reverb_seconds=1,
    parts=PARTS,
    form=(
        Section("G | C | D7 | G", ROLLING | {"kick": "", "rim": ""}, WALK_HOME),
        Section(VERSE, BAND | {"steel": STEEL}, WALK_UP),
        Section(CHORUS, ROLLING | {"fiddle": FIDDLE}, WALK_HOME),
        Section(VERSE, BAND | {"picking": BREAKDOWN, "rim": "....x.......x..."}, WALK_UP),
        Section(CHORUS, ROLLING | {"fiddle": FIDDLE, "steel": SWELLS}, WALK_HOME),
    ),
)
