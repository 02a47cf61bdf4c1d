// What a level and a maze fix between them. As in record.h, one field list gives two shapes: plain
// bytes for one game, and a vector per byte in block.h.
#pragma once

#include "arcade/rules/record.h"

// Numbers of two bytes are little-endian. Dot counts are in dots eaten, and scaled to the maze.
#define CONSTANT_FIELDS(byte)                                                                      \
    struct {                                                                                       \
        byte pacman, pacman_in_fright, elroy_1, elroy_2, ghost, blue, tunnel;                      \
    } speed_bits;                                                                                  \
    byte first_wave, idle_limit;                                                                   \
    byte fright_ticks[2], fruit_points[2];                                                         \
    byte all_dots[2], elroy_dots[2][2], fruit_dots[2][2];                                          \
    byte start_x, start_y, fruit_x, fruit_y;                                                       \
    byte has_arcade_walls, has_house, door_x, door_y, ghost_count;                                 \
    struct {                                                                                       \
        byte start_x, start_y, start_direction;                                                    \
        byte dot_limit, shared_limit;                                                              \
        byte speed_mask; /* 255, or 0 in a pen of one tile, so that it never strides. */           \
    } ghosts[GHOST_COUNT];

struct constants_record {
    CONSTANT_FIELDS(uint8_t)
};

// Safe for any level. With `replay_format_1`, Pac-Man starts where release 0.1.0 put him.
void arcade_constants_of(const struct maze *maze, int level, bool replay_format_1,
                         struct constants_record *out);
