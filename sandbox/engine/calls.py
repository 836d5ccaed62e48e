"""The one table of the original's call names, by which traces are replayed and recorded."""

from typing import NamedTuple


class Call(NamedTuple):
    part: str
    """The engine's attribute that has the method; "" for the engine itself."""
    method: str
    """Or, for a value that is only read, the attribute."""
    arguments: str = ""
    """Their names. `on` is a boolean, `text` a string, and the rest are integers."""


CALLS = {
    "Audio_EnterFrontend": Call("", "enter_frontend"),
    "Audio_EnterGame": Call("", "enter_game"),
    "Audio_Shutdown": Call("", "shutdown"),
    "Audio_Update": Call("", "update"),
    "Audio_Mode": Call("", "mode"),
    "Snd_LevelBank": Call("", "bank_number"),
    "Snd_AnySfxPlaying": Call("", "frontend_playing"),
    "Snd_FrontendDraining": Call("", "frontend_draining"),
    "Snd_Reset": Call("", "reset", "n"),
    "Snd_StopAll": Call("", "stop_all"),
    "Snd_Pause": Call("", "pause"),
    "Snd_Resume": Call("", "resume"),
    "Snd_SetSfxVolume": Call("levels", "set_sfx_level", "level"),
    "Snd_SetMusicVolume": Call("levels", "set_music_level", "level"),
    "Snd_SetSfxEnabled": Call("levels", "set_sfx_enabled", "on"),
    "Snd_SetMusicEnabled": Call("levels", "set_music_enabled", "on"),
    "Snd_SetMusicAvailable": Call("levels", "set_music_available", "on"),
    "Snd_SuspendSfx": Call("levels", "suspend_sfx"),
    "Snd_RestoreSfx": Call("levels", "restore_sfx"),
    "Snd_PlayAt": Call("effects", "play_at", "x y z n"),
    "Snd_PlayAtXY": Call("effects", "play_at_xy", "x y n"),
    "Snd_PlayAtObject": Call("effects", "play_at_object", "x y z"),
    "Snd_Play3D": Call("effects", "play_3d", "x y z n"),
    "Snd_PlayUI": Call("effects", "play_ui", "x y z n"),
    "Snd_PlaySampleN": Call("effects", "play_frontend", "n"),
    "Snd_PlayRadioStatic": Call("effects", "play_tuning"),
    "Snd_PlaySample28": Call("effects", "play_pager"),
    "Snd_PlayTalk": Call("effects", "play_talk", "text"),
    "Snd_PlayVoice": Call("voices", "play", "n"),
    "Snd_PlayRandomVoice": Call("voices", "play_cheer"),
    "Snd_PlayPedVoice": Call("voices", "play_cop", "x y z kind variant"),
    "Snd_PlayScream": Call("voices", "play_shout", "x y z"),
    "Snd_PlayVoiceB": Call("voices", "play_panic_b", "x y z"),
    "Snd_PlayVoiceC": Call("voices", "play_panic_c", "x y z"),
    "Snd_PoliceRadio": Call("scanner", "report", "crime kind direction area"),
    "Snd_SetEmitterA": Call("emitters", "set_bell", "slot x y z"),
    "Snd_ClearEmitterA": Call("emitters", "clear_bell", "slot"),
    "Snd_SetEmitterB": Call("emitters", "set_phone", "slot x y z"),
    "Snd_ClearEmitterB": Call("emitters", "clear_phone", "slot"),
    "Snd_EnableAlarmLoop": Call("emitters", "enable_alarm"),
    "Snd_DisableAlarmLoop": Call("emitters", "disable_alarm"),
    "Snd_PlayCutsceneVoice": Call("cutscene", "play", "n"),
    "Snd_StopCutsceneVoice": Call("cutscene", "stop"),
    "Snd_GetCutsceneVoiceStatus": Call("cutscene", "status"),
    "Music_NextStation": Call("music", "next_station"),
    "Music_Stop": Call("music", "stop"),
    "Music_Pause": Call("music", "pause"),
    "Music_SetSequential": Call("music", "set_sequential", "on"),
    "Music_GetStatus": Call("music", "status"),
    "Timer_Start": Call("timer", "start"),
    "Timer_Stop": Call("timer", "stop"),
    "Timer_SetEnabled": Call("timer", "set_enabled", "on"),
    "Timer_WaitTicks": Call("timer", "wait_ticks", "n"),
    "Timer_Ticks": Call("timer", "ticks"),
    # Not the original's. Only a run with --music makes it.
    "Sandbox_RequestTrack": Call("music", "request", "n"),
}
