#include "lanes/constants.h"

// clang-format off
#define ONE(n) {{[0 ... MAX_LANES - 1] = (n)}}
#define FOUR(n) ONE(n), ONE((n) + 1), ONE((n) + 2), ONE((n) + 3)
#define SIXTEEN(n) FOUR(n), FOUR((n) + 4), FOUR((n) + 8), FOUR((n) + 12)
#define SIXTY_FOUR(n) SIXTEEN(n), SIXTEEN((n) + 16), SIXTEEN((n) + 32), SIXTEEN((n) + 48)
// clang-format on

const struct constant_vector constant_vectors[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64),
                                                      SIXTY_FOUR(128), SIXTY_FOUR(192)};
