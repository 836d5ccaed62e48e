"""The commands `bank list`, `bank extract` and `bank pack`. Each returns the lines to print."""

import os
from collections.abc import Iterator
from pathlib import Path

from sandbox.assets import manifest
from sandbox.assets.audio_file import MIN_RATE_HZ, AudioFile, is_audio
from sandbox.assets.bank_index import INDEX_FILE, SILENT, SPARE_FILE, Index, index_text, level, read_index
from sandbox.assets.bank_pair import (
    BRIEF_BANK,
    RECORD_COUNTS,
    Edit,
    bank_kind,
    describe_kind,
    over_the_limit,
    pair_paths,
    read_bank,
    used_bytes,
    write_bank,
)
from sandbox.assets.containers import FORMATS
from sandbox.assets.convert import (
    MAX_SOURCE_FRAMES,
    Sample,
    at_most,
    convert,
    headroom,
    is_extracted,
    is_scanner_word,
    is_stored_as,
    loop_frames,
    quantise,
)
from sandbox.assets.export import refuse_to_replace, write_wav
from sandbox.assets.folder import MAX_VOICE_BANK_BYTES, holds, read_bounded, reporting
from sandbox.assets.listing import list_folder, require_folder
from sandbox.assets.mod_names import find_target, split_name
from sandbox.atomic import replacing
from sandbox.engine.formats.bank import MAX_LEVEL_BYTES, MAX_VOICE_BYTES, VOICE_BANK, Bank, sample_layout
from sandbox.engine.formats.pcm import PcmFormat
from sandbox.engine.scanner import WORD_RATE_HZ
from sandbox.errors import DataError

MIXER_RATE_HZ = 22050
NOTICEABLE_DB = 2.0


def list_bank(sdt: Path) -> list[str]:
    bank = read_bank(sdt)
    kind = bank_kind(sdt, len(bank.records))
    lines = [f"No.  {'Name':<24} {'Bytes':>7} {'Seconds':>7} {'Rate':>6}  {'Plays':<8}  Use"]
    for number, (_, length, rate_hz) in enumerate(bank.records):
        entry = manifest.find(kind, number)
        plays = ("loop" if entry.loop else "one-shot") if entry else "never"
        use = entry.description if entry else "Not used by the Windows game"
        name, seconds = _name(kind, number), Sample.of(bank, kind, number).seconds
        lines.append(f"{number:03d}  {name:<24} {length:>7} {seconds:>7.2f} {rate_hz:>6}  {plays:<8}  {use}")
    return [*lines, *_oddities(sdt, kind, bank)]


def extract_bank(sdt: Path, folder: Path, *, force: bool = False) -> list[str]:
    bank = read_bank(sdt)
    kind = bank_kind(sdt, len(bank.records))
    samples = [_as_wav(Sample.of(bank, kind, number)) for number in range(len(bank.records))]
    paths = [folder / f"{number:03d}_{_name(kind, number)}.wav" for number in range(len(samples))]
    others = {folder / INDEX_FILE: index_text(kind, bank, samples).encode()}
    in_order = Bank.of(
        (sample.data, record.rate_hz) for sample, record in zip(samples, bank.records, strict=True)
    )
    if bank != in_order:
        blanks = [sample._replace(data=bytes(len(sample.data))) for sample in samples]
        others[folder / SPARE_FILE] = _laid_over(bank, blanks).raw
    wavs = dict(zip(paths, samples, strict=True))
    with reporting(folder, "written"):
        if not force:
            refuse_to_replace(
                [path for path, sample in wavs.items() if path.exists() and not _holds_sample(path, sample)]
                + [path for path, content in others.items() if path.exists() and not holds(path, content)]
            )
        folder.mkdir(parents=True, exist_ok=True)
        if bank == in_order and force:
            (folder / SPARE_FILE).unlink(missing_ok=True)
    for path, sample in wavs.items():
        write_wav(path, sample.format, [sample.data])
    for path, content in others.items():
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    return [f"Wrote {len(samples)} samples to {folder}", *_oddities(sdt, kind, bank)]


def pack_bank(folder: Path, sdt: Path, *, force: bool = False) -> list[str]:
    require_folder(folder, "the folder of samples first, and the .SDT to write second")
    sdt, raw = pair_paths(sdt)
    for path in (sdt, raw):
        if os.path.lexists(path) and not force:
            raise DataError(f"{path}: it is already there; give --force to replace it")
    index = read_index(folder)
    kind = _kind_to_pack(folder, sdt, index)
    warnings: list[str] = []
    paths = _sample_files(folder, kind, index, warnings)
    samples, edited = _import_all(paths, kind, index, warnings)
    bank = _assemble(folder, samples, index, edited)
    before = [record.length for record in index.records] if index else []
    edits = [Edit(paths[n].name, samples[n], sum(before[n : n + 1])) for n in edited]
    if why := over_the_limit(kind, len(bank.raw), edits):
        raise DataError(f"{folder}: {why}")
    write_bank(sdt, bank)
    room = "" if kind in (VOICE_BANK, BRIEF_BANK) else f", {MAX_LEVEL_BYTES - len(bank.raw):,} to spare"
    return [
        f"Wrote {sdt} and {raw.name}: {len(samples)} samples, {len(bank.raw):,} bytes{room}",
        *(f"  {paths[n].name}: {_change(index, n, samples[n])}" for n in edited if index),
        *(f"warning: {text}" for text in warnings),
        *_oddities(sdt, kind, bank),
    ]


def _change(index: Index, number: int, sample: Sample) -> str:
    text = f"{sample.seconds:.2f} s at {sample.format.rate_hz} Hz"
    before = index.levels[number] if number < len(index.levels) else SILENT
    after = level(index.bank, number, sample)
    if SILENT in (before, after) or abs(after - before) < NOTICEABLE_DB:
        return text
    change = f"{abs(after - before):.1f} dB {'louder' if after > before else 'quieter'}"
    return f"{text}, {change} than it was (`assets DIR --mod` would match it, as `play --mod` does)"


def _name(kind: str, number: int) -> str:
    entry = manifest.find(kind, number)
    return entry.name if entry else "briefing" if kind == BRIEF_BANK else "unused"


def _oddities(sdt: Path, kind: str, bank: Bank) -> Iterator[str]:
    if (count := len(bank.records)) != RECORD_COUNTS[kind]:
        yield f"warning: {sdt}: it has {count} records, and {describe_kind(kind)} has {RECORD_COUNTS[kind]}"
    if why := over_the_limit(kind, len(bank.raw)):
        yield f"warning: {sdt}: {why}"
    if spare := len(bank.raw) - used_bytes(bank):
        yield f"warning: {sdt}: no record uses the last {spare:,} bytes of its RAW"
    for number, record in enumerate(bank.records):
        if kind == VOICE_BANK and record.length > MAX_VOICE_BYTES:
            yield (
                f"warning: {sdt}: voice {number:03d} has {record.length:,} bytes, "
                f"and the game plays only the first {MAX_VOICE_BYTES}"
            )


def _wav_rate(rate_hz: int) -> int:
    """An unused record may have a rate that no WAV file can."""
    return rate_hz if rate_hz >= MIN_RATE_HZ else MIXER_RATE_HZ


def _as_wav(sample: Sample) -> Sample:
    data, form = sample
    return Sample(
        data[: len(data) - len(data) % form.frame_bytes], form._replace(rate_hz=_wav_rate(form.rate_hz))
    )


def _holds_sample(path: Path, sample: Sample) -> bool:
    try:
        with AudioFile(path) as file:
            return is_extracted(file, sample)
    except DataError:
        return False


def _laid_over(bank: Bank, samples: list[Sample]) -> Bank:
    raw = bytearray(bank.raw)
    for record, sample in zip(bank.records, samples, strict=True):
        raw[record.offset : record.offset + len(sample.data)] = sample.data
    return Bank(bank.records, bytes(raw))


def _kind_to_pack(folder: Path, sdt: Path, index: Index | None) -> str:
    if index is None:
        return bank_kind(sdt, sum(map(is_audio, list_folder(folder))))
    if sdt.stem.upper() in RECORD_COUNTS and RECORD_COUNTS[sdt.stem.upper()] != RECORD_COUNTS[index.bank]:
        raise DataError(
            f"{sdt}: this is the name of {describe_kind(sdt.stem.upper())}, "
            f"and {folder} was extracted from {describe_kind(index.bank)}"
        )
    return index.bank


def _sample_files(folder: Path, kind: str, index: Index | None, warnings: list[str]) -> list[Path]:
    """The file of each sample, in order."""
    found: dict[int, Path] = {}
    most = max(RECORD_COUNTS[kind], len(index.records) if index else 0)
    for path in filter(is_audio, list_folder(folder)):
        number = split_name(path.stem)[0]
        if number is None:
            try:
                number = find_target(path.stem, kind, str(path)).entry.number
            except DataError as error:
                warnings.append(
                    f"{error} It was left out" if str(error).endswith("?") else f"{error}. It was left out"
                )
                continue
        if number >= most:
            raise DataError(f"{path}: {describe_kind(kind)} has only the numbers 000 to {most - 1:03d}")
        if found.setdefault(number, path) != path:
            raise DataError(
                f"{path}: it and {found[number].name} are both sample {number:03d}; remove one of them"
            )
    if not found:
        raise DataError(f"{folder}: it holds no samples: files such as 000.wav, in {FORMATS}")
    count = max(max(found) + 1, len(index.records) if index else 0)
    if missing := [number for number in range(count) if number not in found]:
        others = f" (nor for {len(missing) - 1} more)" if len(missing) > 1 else ""
        raise DataError(
            f"{folder}: there is no file for sample {missing[0]:03d}, {_name(kind, missing[0])}{others}. "
            "A bank needs them all: extract one first, or use the folder as a mod with `assets DIR --mod`"
        )
    return [found[number] for number in range(count)]


def _import_all(
    paths: list[Path], kind: str, index: Index | None, warnings: list[str]
) -> tuple[list[Sample], list[int]]:
    """The samples, and the numbers of those that are not as they were extracted."""
    samples, edited, too_long = [], [], []
    for number, path in enumerate(paths):
        old_rate = index.records[number].rate_hz if index and number < len(index.records) else None
        sample, its_warnings = _import(path, kind, number, old_rate)
        samples.append(sample)
        if (
            index
            and old_rate is not None
            and sample.format.rate_hz == _wav_rate(old_rate)
            and index.is_unedited(number, sample.data)
        ):
            samples[-1] = Sample(sample.data, sample.format._replace(rate_hz=old_rate))
            continue
        edited.append(number)
        warnings += its_warnings
        if kind == VOICE_BANK and len(sample.data) > MAX_VOICE_BYTES:
            most = at_most(MAX_VOICE_BYTES / sample.format.rate_hz)
            too_long.append(f"{path.name} from {sample.seconds:.2f} s to {most}")
        if sum(len(sample.data) for sample in samples) > MAX_VOICE_BANK_BYTES:
            raise DataError(
                f"{path}: with this file the samples pass the limit of {MAX_VOICE_BANK_BYTES:,} bytes"
            )
    if too_long:
        raise DataError(
            f"{paths[0].parent}: the game's limit is {MAX_VOICE_BYTES} bytes a voice; "
            f"shorten {', '.join(too_long)}"
        )
    return samples, edited


def _import(path: Path, kind: str, number: int, old_rate: int | None) -> tuple[Sample, tuple[str, ...]]:
    entry = manifest.find(kind, number)
    with AudioFile(path) as file:
        form = PcmFormat(file.rate_hz, *sample_layout(kind, number))
        form = form._replace(rate_hz=_pack_rate(file, form, entry, old_rate))
        loop = loop_frames(file) if entry and entry.loop else None
        # The bank's own limit comes later, when it is known how much room the other samples leave.
        audio, warnings = convert(file, form, loop, MAX_SOURCE_FRAMES)
    # Resampling can overshoot, and a float file can be louder than full scale.
    audio = audio * min(1.0, headroom(audio, form.bits))
    return Sample(quantise(audio, form.bits), form), warnings


def _pack_rate(file: AudioFile, form: PcmFormat, entry: manifest.Entry | None, old_rate: int | None) -> int:
    """The rate that the sample had. A file that is already the game's kind of PCM may choose its own."""
    usual = _wav_rate(old_rate) if old_rate is not None else entry.rate_hz if entry else MIXER_RATE_HZ
    native = is_stored_as(file, form)
    if entry and is_scanner_word(entry):
        return file.rate_hz if native and file.rate_hz == usual else WORD_RATE_HZ
    if entry and _game_sets_the_rate(entry):
        return file.rate_hz if native and old_rate is None else usual
    return file.rate_hz if native and (old_rate is None or file.rate_hz < usual) else min(file.rate_hz, usual)


def _game_sets_the_rate(entry: manifest.Entry) -> bool:
    """Whether the game ignores the rate in the record, so that only resampling keeps the pitch."""
    return entry.name.startswith("engine_") or entry.name in ("train", "skid", "crane", "helicopter")


def _assemble(folder: Path, samples: list[Sample], index: Index | None, edited: list[int]) -> Bank:
    """In order and without gaps; but a bank that is as it was extracted keeps whatever layout it had."""
    bank = Bank.of((sample.data, sample.format.rate_hz) for sample in samples)
    if index and not edited and (folder / SPARE_FILE).exists():
        spare = Bank(index.records, read_bounded(folder / SPARE_FILE, MAX_VOICE_BANK_BYTES))
        if used_bytes(spare) <= len(spare.raw):
            return _laid_over(spare, samples)
    return bank
