// The sprites of the `rgb` picture. They were drawn for this project.
#pragma once

#include "arcade/maze/space.h"
#include "arcade/rules/levels.h"
#include "draw/sprite.h"

enum mouth { MOUTH_SHUT, MOUTH_OPEN, MOUTH_WIDE };

struct sprite artwork_pacman(enum mouth mouth, enum direction facing);
struct sprite artwork_ghost_body(int stride); // 0 or 1.
struct sprite artwork_ghost_eyes(enum direction heading);
struct sprite artwork_frightened_face(void);
struct sprite artwork_energizer(void);
struct sprite artwork_fruit(enum fruit fruit);
