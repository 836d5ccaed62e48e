"""Synth-pop in B minor: octave bass, a square-wave arpeggio, a gated snare and a big chorus."""

from sandbox.assets.music import drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song

PARTS = {
    "kick": Drum(drums.club_kick, -1, reverb=0),
    "snare": Drum(drums.gated_snare, -4, reverb=0.25),
    "clap": Drum(drums.clap, -9, pan=-0.2, reverb=0.4),
    "hat": Drum(drums.hat, -19, pan=0.4),
    "crash": Drum(drums.crash, -14, pan=-0.3),
    "tom": Part(drums.tom, -3, pan=-0.2, reverb=0.5),
    "bass": Part(instruments.synth_bass, -2, low="F#1", reverb=0),
    "arp": Part(instruments.square_pluck, -14, low="B3", pan=-0.45, reverb=0.3, echo=0.35),
    "pad": Part(instruments.strings, -11, low="F#3", reverb=0.4),
    "stabs": Part(instruments.brass, -11, low="A3", reverb=0.4),
    "verse": Part(instruments.square_lead, -7, reverb=0.35, echo=0.25),
    "lead": Part(instruments.saw_lead, -5, reverb=0.4, echo=0.25),
    "bell": Part(instruments.bell, -9, pan=0.4, reverb=0.5, echo=0.3),
}

VERSE = "Bm | Bm | G | A | Bm | Bm | Em | F#m"
CHORUS = "G | A | D | Bm | G | A | F#m | Bm"

BEAT = {"kick": "X.......X.x.....", "snare": "....X.......X...", "hat": "x.xox.xox.xox.xo"}
DRIVE = BEAT | {
    "kick": "X...X...X...X...",
    "clap": "....x.......x.o.",
    "hat": "xoXoxoXoxoXoxoXo",
    "crash": "X|||||||",
}
OCTAVES = "1!:2 8 1 8 1! 8 1 8:1 8?"
ARP = "a!:1 b c d! c b e! d c f! e d c! d b c"
FILL = {"tom": ".:8 A3:1 A3 . E3 E3 . B2! B2", "snare": "....X"}

CALL = ".:2 F#4 B4 C#5 D5:4 C#5:2 B4 | F#4:6 A4:2 ~B4:6 .:2"
VERSE_TUNE = f"""{CALL} | .:2 G4 B4 D5 E5:4 D5:2 B4 | C#5:6 B4:2 ~A4:6 .:2 |
    {CALL} | .:2 G4 B4 E5 G5:4 F#5:2 E5 | F#5:6 C#5 E5:4"""
HOOK = "B5!:3 A5 F#5:2 D5:4 E5:2 F#5 | E5:3 C#5 A4:4 .:2 C#5 E5"
CHORUS_TUNE = f"""{HOOK} | F#5!:3 E5 D5:2 ~A5!:6 F#5:2 | ~F#5:10 .:2 F#5 A5 |
    {HOOK} | F#5!:3 A5 C#6!:4 B5:2 A5:4 | ~B5:12 .:4"""
REFRAIN = DRIVE | {"bass": OCTAVES, "arp": ARP, "pad": "*:16", "lead": CHORUS_TUNE}

SONG = Song(
    bpm=118,
    scale="B C# D E F# G A",
    reverb_seconds=1.6,
    parts=PARTS,
    form=(
        Section(
            "Bm | G | D | A",
            {
                "arp": ARP,
                "pad": "*!:16",
                "bass": "1:2 1? 1? 1 1? 1? 1 1?",
                "kick": "x.......x.......",
                "crash": "x|||",
            },
            FILL,
        ),
        Section(VERSE, BEAT | {"bass": OCTAVES, "verse": VERSE_TUNE, "pad": "*?:16"}, FILL),
        Section(CHORUS, REFRAIN, FILL),
        Section(
            "Em7 | F#m7 | Gmaj7 | Asus4 A",
            {
                "pad": "*!:16 | *!:16 | *!:16 | *!:8 *!",
                "bass": "1:6 1 8:4",
                "clap": "........X",
                "bell": "G5:6 F#5 E5:4 | A5:6 F#5 C#5:4 | B5:6 A5 F#5:4 | D6:8 C#6",
            },
            FILL,
        ),
        Section(CHORUS, REFRAIN | {"stabs": "*!:2 .:4 *:2 .:4 *:2 ."}, FILL),
    ),
)
