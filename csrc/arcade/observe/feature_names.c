#include "arcade/observe/feature_names.h"

// clang-format off
#define FEATURE(index, name) [index] = {name, "f4", (index) * sizeof(float)}
#define PAIR(index, first, second) FEATURE(index, first), FEATURE((index) + 1, second)
#define EACH_WAY(index, name)                                                                      \
    PAIR(index, name "_right", name "_down"), PAIR((index) + 2, name "_left", name "_up")
#define GHOST(index, name)                                                                         \
    PAIR(index, name "_dx", name "_dy"),                                                           \
    PAIR((index) + 2, name "_heading_x", name "_heading_y"),                                       \
    PAIR((index) + 4, name "_mode", name "_nearness")

// In the order of `struct features`.
const pacenv_field arcade_feature_fields[ARCADE_FEATURES + 1] = {
    EACH_WAY(0, "open"), EACH_WAY(4, "dot"), EACH_WAY(8, "energizer"),
    EACH_WAY(12, "hunter"), EACH_WAY(16, "prey"), EACH_WAY(20, "fruit"),
    GHOST(24, "blinky"), GHOST(30, "pinky"), GHOST(36, "inky"), GHOST(42, "clyde"),
    PAIR(48, "x", "y"), PAIR(50, "x_in_tile", "y_in_tile"), PAIR(52, "heading_x", "heading_y"),
    PAIR(54, "dots_top_left", "dots_top_right"), PAIR(56, "dots_bottom_left", "dots_bottom_right"),
    PAIR(58, "fright_left", "wave_left"), PAIR(60, "ghosts_eaten", "elroy"),
    PAIR(62, "level", "lives"),
};
// clang-format on
