"""Drum and bass in F minor: a broken beat with ghost notes, a growling bass and distant bells."""

from sandbox.assets.music import drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song

PARTS = {
    "kick": Drum(drums.kick, 0, reverb=0),
    "snare": Drum(drums.tight_snare, -3, reverb=0.12),
    "hat": Drum(drums.hat, -19, pan=0.35, reverb=0.05),
    "shaker": Drum(drums.shaker, -23, pan=-0.55),
    "ride": Drum(drums.ride, -21, pan=-0.3),
    "crash": Drum(drums.crash, -13, pan=0.2, reverb=0.4),
    "riser": Part(drums.riser, -14, reverb=0.5),
    "reese": Part(instruments.reese_bass, -3, low="Eb1", reverb=0),
    "sub": Part(instruments.sub_bass, -4, low="Eb1", reverb=0),
    "pad": Part(instruments.warm_pad, -8.5, low="Ab3", reverb=0.5),
    "keys": Part(instruments.electric_piano, -9, low="C4", reverb=0.4, echo=0.35),
    "bell": Part(instruments.bell, -9, pan=0.15, reverb=0.6, echo=0.4),
    "ghost": Part(instruments.choir, -7.5, reverb=0.7),
    "arp": Part(instruments.synth_pluck, -14, low="F4", pan=-0.4, reverb=0.4),
}

DARK = "Fm9 | Fm9 | Dbmaj9 | Dbmaj9 | Fm9 | Fm9 | Bbm9 | Cm7"
LIGHT = "Dbmaj9 | Dbmaj9 | Eb6 | Eb6 | Bbm9 | Cm7 | Fm9 | Fm9"

BREAKBEAT = {
    "kick": "X.........X..... | X.x.......Xx.... | X.........X..... | ..x.......X.....",
    "snare": "....X..o.o..X... | ....X..o.o..X..o | ....X..o.o....X. | .o..X..o.o..X.ox",
    "hat": "x.x.x.x.x.x.x.xo",
    "crash": "X|||||||",
}
ROLLING = BREAKBEAT | {"shaker": "xoXoxoXoxoXoxoXo", "ride": "x...x...x...x.o."}
STUTTER = {"kick": "X.....x.....x...", "snare": "..X.ox..X.ox5679"}
BUILD = {"snare": "3...3...4...4.4. | 5.5.6.6.7777899", "riser": "C4:16 | _:16"}

GROWL = """F1!:10 ~Ab1:6 | F1:6 .:2 F2:2 ~Eb2 ~C2:4 | Db2!:10 ~Ab1:6 | Db2:6 .:2 Eb2:4 ~C2 |
    F1!:10 ~Ab1:6 | F1:6 .:2 F2:2 ~Eb2 ~C2:4 | Bb1!:10 ~Db2:6 | C2:10 ~G1:4 .:2"""
SUB = "1!:6 1:4 .:2 5:4 | 1!:10 8:2 ~5:4"
BELLS = """C6:6 Ab5 G5:4 | F5:10 .:2 G5 Ab5 | C6:6 Ab5 Eb5:4 | F5:16 |
    C6:6 Ab5 G5:4 | F5:10 .:2 Ab5 C6 | Db6:6 C6 Ab5:4 | G5:16"""
GHOST = "F5:12 ~Ab5:4 | F5:8 ~Eb5:4 ~Db5 | Eb5:12 ~G5:4 | Bb4:12 .:4 | Db5:8 ~F5 | Eb5:8 G5 | ~F5:16 | _:8 ."
ARP = "a:2 c e b d f c e"

SONG = Song(
    bpm=172,
    scale="F G Ab Bb C Db Eb",
    reverb_seconds=2,
    echo_steps=6,
    parts=PARTS,
    form=(
        Section(
            DARK,
            {
                "pad": "*!:16 | _:16 | *!:16 | _:16 | *!:16 | _:16 | *!:16 | *!:16",
                "bell": BELLS,
                "hat": BREAKBEAT["hat"],
                "sub": "1?:16",
            },
            BUILD,
        ),
        Section(DARK, BREAKBEAT | {"reese": GROWL, "keys": "*:6 .:10 | .:6 *?:4 .:6"}, STUTTER),
        Section(DARK, ROLLING | {"reese": GROWL, "bell": BELLS, "pad": "*?:16"}, STUTTER),
        Section(
            LIGHT, ROLLING | {"sub": SUB, "ghost": GHOST, "pad": "*:16", "keys": "*:6 *?:10 | "}, STUTTER
        ),
        Section(
            LIGHT, {"sub": "1?:16", "ghost": GHOST, "pad": "*:16", "arp": ARP, "crash": "x|||||||"}, BUILD
        ),
        Section(DARK, ROLLING | {"reese": GROWL, "bell": BELLS, "arp": ARP, "pad": "*?:16"}, STUTTER),
    ),
)
