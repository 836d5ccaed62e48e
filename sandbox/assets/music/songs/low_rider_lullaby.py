"""Hip-hop in C minor: a lazy swung beat, electric piano and a gliding whistle."""

from sandbox.assets.music import drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song

PARTS = {
    "kick": Drum(drums.deep_kick, 0, reverb=0),
    "snare": Drum(drums.snare, -4),
    "clap": Drum(drums.clap, -9, pan=0.15, reverb=0.4),
    "hat": Drum(drums.hat, -17, pan=0.35, reverb=0.05),
    "open": Drum(drums.open_hat, -19, pan=0.35),
    "shaker": Drum(drums.shaker, -22, pan=-0.6),
    "bass": Part(instruments.sub_bass, -2, low="F1", reverb=0),
    "keys": Part(instruments.electric_piano, -5, low="G3", reverb=0.3, strum_seconds=0.014),
    "strings": Part(instruments.strings, -14, low="G4", reverb=0.5),
    "pluck": Part(instruments.muted_guitar, -14, low="C4", pan=-0.6, echo=0.3),
    "whistle": Part(instruments.whistle, -11, pan=0.1, reverb=0.4, echo=0.25),
    "vibes": Part(instruments.vibraphone, -7.5, pan=-0.15, reverb=0.45, echo=0.2),
}

TURN = "Cm9 | Fm9 | Abmaj7 | Gm7 G7"
VERSE = f"{TURN} | {TURN}"
BRIDGE = "Abmaj9 | Gm7 | Fm9 | Cm9 | Abmaj9 | Bb6 | Dm7b5 | G7b9"

KEYS = "*:6 *?:4 .:2 *:4 | *:10 *?:2 *:4 | *:6 *?:4 .:2 *:4 | *:8 *:6 .:2"
BASS = """1!:5 .:2 1:1 .:2 1:3 5:1 ~7:2 | 1!:3 1:3 .:4 8:2 7:1 5:3 |
    1!:5 .:2 1:1 .:2 1:4 5:2 | 1!:6 .:2 1:3 ~8:3 3:2"""
BEAT = {
    "kick": "X......x..X..... | X..x......X..o.. | X......x..X..... | X.......X..x..o.",
    "snare": "....X.......X... | ....X..o....X..o",
    "hat": "x.x.x.xox.x.x.x. | x.x.x.x.xox.x...",
    "open": " | ..............x.",
}
FULL = BEAT | {"clap": "....x.......X...", "shaker": "..xo..xo..xo..xo"}
DROP_OUT = {"kick": "X.....x.", "snare": "....X......o.xoX", "hat": "x.x.x.x.", "open": ""}

CALL = "G5:6 ~Bb5:2 ~C6:4 Bb5:2 G5 | Ab5:6 G5:2 F5:4 .:2 Eb5"
TUNE = f"""{CALL} | G5:6 ~Eb5:2 C5:4 Eb5:2 F5 | G5:4 ~F5:2 ~Eb5 D5:6 .:2 |
    {CALL} | G5:4 ~C6 ~Eb6:6 C6:2 | D6:4 Bb5 ~G5:6 .:2"""
LULLABY = """.:2 Eb5 G5 Bb5!:5 G5:1 Eb5:4 | F5:3 D5 Bb4:6 .:2 D5 |
    Eb5:2 C5 Eb5 G5!:5 F5:1 Eb5:4 | D5:3 Eb5 G4:10 |
    .:2 Eb5 G5 Bb5:4 C6!:6 | Bb5:3 G5 F5:6 G5:2 Bb5 | Ab5:3 F5 D5:6 C5:4 | B4:4 D5 F5:2 Ab5 G5:4"""
PLUCK = ".:2 a:1 a? .:2 c:1 .:3 b:1 a? . c .:2"

SONG = Song(
    bpm=88,
    scale="C D Eb F G Ab Bb",
    swing=0.58,
    looseness_seconds=0.004,
    parts=PARTS,
    form=(
        Section(
            TURN,
            {"keys": KEYS, "hat": BEAT["hat"], "pluck": PLUCK, "bass": "1?:16", "clap": "....o.......x..."},
            fill={"kick": "..........x..x.."},
        ),
        Section(VERSE, BEAT | {"keys": KEYS, "bass": BASS, "whistle": TUNE}, DROP_OUT),
        Section(
            BRIDGE,
            FULL | {"keys": "*:10 *?:6", "strings": "*:16", "bass": BASS, "vibes": LULLABY},
            fill={"snare": "....X..o.ox.X.xx"},
        ),
        Section(
            VERSE,
            FULL
            | {
                "keys": KEYS,
                "bass": BASS,
                "whistle": TUNE,
                "pluck": PLUCK,
                "strings": "*?:16 | *?:16 | *?:16 | *?:8 *?",
            },
            DROP_OUT,
        ),
    ),
)
