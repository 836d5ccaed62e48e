"""The engine inside another pygame game: a siren circles you, and you walk about with the mouse."""

import math

import pygame

from sandbox import open_sounds
from sandbox.engine.engine import Engine
from sandbox.engine.world import PIXEL, Car, Kind, SndWorld

pygame.mixer.pre_init(22050, -16, 2, 512, allowedchanges=0)
pygame.init()
screen, speaker = pygame.display.set_mode((900, 600)), pygame.mixer.Channel(0)

engine = Engine(open_sounds())
engine.enter_game()
engine.levels.set_music_enabled(False)
police = Car(engine_on=1, speed=20, siren=1, horn=127)
engine.set_world(SndWorld(cars=[police], player_kind=Kind.ON_FOOT, view_kind=Kind.ON_FOOT))

angle = 0.0
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    if speaker.get_queue():  # The sound card is the clock: wait until it wants the next game frame.
        pygame.time.wait(2)
        continue
    angle += 0.07
    car, you = (450 + 400 * math.cos(angle), 300 + 250 * math.sin(angle)), pygame.mouse.get_pos()
    police.x, police.y = int(car[0] * PIXEL), int(car[1] * PIXEL)
    engine.host.listener = you[0] * PIXEL, you[1] * PIXEL, 0
    engine.update()
    speaker.queue(pygame.mixer.Sound(buffer=engine.render(945).tobytes()))

    screen.fill("gray15")
    pygame.draw.circle(screen, "dodgerblue", car, 14)
    pygame.draw.circle(screen, "white", you, 7)
    pygame.display.flip()
engine.shutdown()
