"""House in A minor: four on the floor, piano stabs, a pumping pad and a breakdown."""

from sandbox.assets.music import drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song

PARTS = {
    "kick": Drum(drums.club_kick, 1, reverb=0),
    "clap": Drum(drums.clap, -7.5, reverb=0.35),
    "snare": Drum(drums.snare, -7, reverb=0.3),
    "hat": Drum(drums.hat, -21, pan=-0.45, reverb=0.05),
    "open": Drum(drums.open_hat, -13, pan=0.25, reverb=0.1),
    "rim": Drum(drums.rim, -17, pan=0.6, echo=0.3),
    "crash": Drum(drums.crash, -13, pan=-0.2, reverb=0.4),
    "riser": Part(drums.riser, -15, reverb=0.5),
    "bass": Part(instruments.synth_bass, -2, low="E1", reverb=0),
    "stab": Part(instruments.organ, -11, low="A3", reverb=0.4, echo=0.4),
    "piano": Part(instruments.piano, -4, low="C4", reverb=0.3),
    "pad": Part(instruments.strings, -8, low="E3", reverb=0.3, pump=0.85),
    "lead": Part(instruments.synth_pluck, -4, reverb=0.4, echo=0.35),
    "voice": Part(instruments.choir, -8, reverb=0.6),
}

TURN = "Am7 | Fmaj9 | Cadd9 | G6"
MAIN = f"{TURN} | Am7 | Fmaj9 | Dm9 | Em7"
BREAK = "Fmaj9 | G6 | Am9 | Em7 | Dm9 | Fmaj9 | Gsus4 | G"

PULSE = {"kick": "X...X...X...X...", "open": "..x...x...x...x."}
BEAT = PULSE | {"clap": "....X.......X... | ....X.......X..o", "hat": "xo.oxo.xxo.oxo.x", "crash": "X|||||||"}
BASS = ".:2 1! .:1 1? 1!:2 .:2 1!:1 8 .:1 1? 8 5"
PIANO = "*!:2 .:1 *:2 .:1 *!:3 .:1 *:2 .:1 *:3 | .:2 *! .:1 *:2 .:1 *!:3 *:2 .:1 *?:2"
RIM = "...x......x..x.. | ...x..x"
TURNAROUND = {"kick": "X...X...X.....x.", "clap": "....X.....x.XxxX"}

CALL = "E5:3 E5 A5!:2 .:2 G5 E5 D5 | C5:3 C5 E5!:2 .:2 A4 C5 D5"
HOOK = f"""{CALL} | E5:3 E5 G5!:2 .:2 E5 D5 C5 | D5:3 B4 G4:4 .:2 B4 D5 |
    {CALL} | F5:3 F5 A5!:2 .:2 C6! A5 F5 | G5:3 E5 B4:4 D5:2 E5 G5"""
CHANT = "A4:8 C5 | ~B4:12 D5:4 | ~E5:12 C5:4 | ~B4:16 | A4:8 ~F5 | E5:12 C5:4 | ~D5:16 | _:8 B4"

SONG = Song(
    bpm=124,
    scale="A B C D E F G",
    swing=0.54,
    reverb_seconds=1.6,
    parts=PARTS,
    form=(
        Section(
            TURN,
            PULSE | {"stab": ".:3 *:1 .:2 *!:1 .:7 *?:1 .", "rim": RIM, "bass": BASS, "crash": "X|||"},
            TURNAROUND,
        ),
        Section(MAIN, BEAT | {"bass": BASS, "piano": PIANO, "rim": RIM}, TURNAROUND),
        Section(
            BREAK,
            {"pad": "*!:16", "voice": CHANT, "piano": "*:6 *?:10", "crash": "X|||||||", "bass": "1:16"},
            fill={"snare": "2...2...3...3.3. | 3.4.4.4.5.5.5.5. | 5556667778889", "riser": "C4:16 | _:16"},
        ),
        Section(MAIN, BEAT | {"bass": BASS, "pad": "*:16", "lead": HOOK}, TURNAROUND),
        Section(
            MAIN, BEAT | {"bass": BASS, "pad": "*:16", "lead": HOOK, "piano": PIANO, "rim": RIM}, TURNAROUND
        ),
    ),
)
