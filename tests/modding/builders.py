"""Files for the tests, built to the documented layouts: banks, style files, installs and tones."""

import struct
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from sandbox.assets import manifest
from sandbox.assets.bank_pair import RECORD_COUNTS
from sandbox.engine.engine import Engine
from sandbox.engine.formats.bank import Bank, sample_layout
from sandbox.engine.formats.cars import CarSound
from sandbox.engine.formats.pcm import to_float
from sandbox.engine.world import Car, SndWorld

SIREN = manifest.find("LEVEL", "siren_wail")
DOOR = manifest.find("LEVEL", "door_shut")
FIRST_TRACK = manifest.find("MUSIC", 0)
FRAME = 945
CONFORMANCE = Path(__file__).parents[1] / "conformance/data/GTADATA/AUDIO"

# name: suffix, libsndfile's format and subtype.
ENCODINGS = {
    "8-bit": (".wav", "WAV", "PCM_U8"),
    "16-bit": (".wav", "WAV", "PCM_16"),
    "24-bit": (".wav", "WAV", "PCM_24"),
    "32-bit": (".wav", "WAV", "PCM_32"),
    "float": (".wav", "WAV", "FLOAT"),
    "double": (".wav", "WAV", "DOUBLE"),
    "extensible": (".wav", "WAVEX", "PCM_24"),
    "ima-adpcm": (".wav", "WAV", "IMA_ADPCM"),
    "aiff": (".aiff", "AIFF", "PCM_16"),
    "flac": (".flac", "FLAC", "PCM_16"),
    "ogg": (".ogg", "OGG", "VORBIS"),
    "mp3": (".mp3", "MP3", "MPEG_LAYER_III"),
}


def tone(hz, seconds=0.5, rate_hz=22050, level=0.25, channels=1):
    wave = level * np.sin(2 * np.pi * hz * np.arange(round(seconds * rate_hz)) / rate_hz)
    return np.repeat(wave[:, None], channels, axis=1)


def save(path: Path, audio, rate_hz=22050, encoding="16-bit") -> Path:
    """Write `audio` to `path`, with the suffix of its encoding."""
    suffix, container, subtype = ENCODINGS[encoding]
    path = path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, audio, rate_hz, subtype, format=container)
    return path


def with_chunk(wav: bytes, kind: bytes, content: bytes, *, at: int | None = None) -> bytes:
    at = len(wav) if at is None else at
    body = wav[8:at] + kind + struct.pack("<I", len(content)) + content + bytes(len(content) % 2) + wav[at:]
    return b"RIFF" + struct.pack("<I", len(body)) + body


def with_loop_marks(wav: bytes, start: int, end: int) -> bytes:
    return with_chunk(wav, b"smpl", struct.pack("<28xI4x8xII8x", 1, start, end - 1))


@cache
def make_bank(name: str) -> Bank:
    """Sample n is a tone of 200 + 10 n Hz. The second and third cities' are 3 and 6 dB quieter."""
    level = {"LEVEL002": 0.25 / 2**0.5, "LEVEL003": 0.125}.get(name, 0.25)
    samples = []
    for number in range(RECORD_COUNTS[name]):
        entry = manifest.find(name, number)
        rate_hz = entry.rate_hz if entry else 11025
        channels, bits = sample_layout(name, number)
        steps = np.rint(tone(200 + 10 * number, 0.2, rate_hz, level, channels) * 2 ** (bits - 1))
        samples.append(((steps + 128).astype("u1") if bits == 8 else steps.astype("<i2"), rate_hz))
    return Bank.of((steps.tobytes(), rate_hz) for steps, rate_hz in samples)


def write_pair(sdt: Path, bank: Bank) -> Path:
    sdt.parent.mkdir(parents=True, exist_ok=True)
    sdt.write_bytes(bank.sdt())
    sdt.with_suffix(".RAW").write_bytes(bank.raw)
    return sdt


def track_tone(number):
    return np.rint(tone(300 + 50 * number, 1.0, level=0.1, channels=2) * 32768).astype(np.int16)


def make_install(root: Path, audio="GTADATA/AUDIO", music=True) -> Path:
    for name in manifest.GAME_BANKS:
        write_pair(root / audio / f"{name}.SDT", make_bank(name))
    for number in range(6):
        save(root / audio / f"{number}.WAV", tone(500 + 50 * number, level=0.4, channels=2))
    for number in range(10 if music else 0):
        save(root / "Music" / f"Track{number + 1}.wav", track_tone(number))
    return root


def car_record(model, sound: CarSound, length=60, top_speed=30, doors=2) -> bytes:
    record = bytearray(b"\xee" * (174 + 8 * doors))
    struct.pack_into("<hh", record, 0, 28, length)
    struct.pack_into("<hh", record, 10, top_speed, -10)
    record[106:108] = 4, model
    record[0xA6:0xAC] = sound
    struct.pack_into("<h", record, 172, doors)
    return bytes(record)


def style_file(cars: bytes, kind="G24") -> bytes:
    tiles, anim, objects = (4096, 8192, 8192), 11, 40
    if kind == "G24":
        sizes = (336, *tiles, anim, 5120, 1024, 1024, 1024, 2048, 30, objects, len(cars), 8, 8, 8)
        before = 32768 + anim + 65536 + 30 + objects
    else:
        sizes = (325, *tiles, anim, 768, 512, 30, objects, len(cars), 8, 8, 8)
        before = 32768 + anim + 768 + 512 + 30 + objects
    return struct.pack(f"<{len(sizes)}I", *sizes) + b"\xdd" * before + cars + bytes(24)


def start_engine(sounds, **car) -> Engine:
    """An engine in game mode, with the player standing in a car."""
    engine = Engine(sounds, tables=sounds.tables)
    engine.enter_game()
    engine.set_world(SndWorld(cars=[Car(**car)]))
    return engine


def run(engine: Engine, frames: int):
    pieces = []
    for _ in range(frames):
        engine.update()
        pieces.append(engine.render(FRAME))
    return np.concatenate(pieces)


def hear_everything(sounds):
    """Some of every bank, a cutscene and the radio."""
    engine = start_engine(sounds, engine_on=1, siren=2, horn=127, radio=1)
    engine.voices.play(3)
    pieces = [run(engine, 32)]
    for city in (2, 3):
        engine.reset(city)
        pieces.append(run(engine, 2))
    engine.enter_frontend()
    engine.effects.play_frontend(1)
    engine.cutscene.play(2)
    pieces.append(run(engine, 4))
    engine.shutdown()
    return np.concatenate(pieces)


def read_all(source):
    audio = to_float(source.read(0, source.length), source.format.bits, source.format.channels)
    source.close()
    return audio


def pitch_hz(audio, rate_hz) -> float:
    size = 1 << 17
    mono = audio[:size, 0] - audio[:size, 0].mean()
    return float(np.abs(np.fft.rfft(mono * np.hanning(len(mono)), size)).argmax() * rate_hz / size)


def level_db(audio) -> float:
    """Relative to full scale, whether of floats or of 16-bit integers."""
    scale = 32768 if audio.dtype == np.int16 else 1
    return float(10 * np.log10(np.mean((audio / scale) ** 2.0)))


def settle(sounds):
    """The news of a save, which is taken up once two polls have seen the same file."""
    return sounds.refresh().then(sounds.refresh())


def snapshot(folder: Path):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
