// The maze's islands: the pieces of wall that hang together, also by a corner or round the tunnel.
// They tell without a search whether blocking a corridor cuts the maze in two.
#pragma once

#include "arcade/maze/space.h"

// Numbers the islands from 1. The house and the pens count as wall, and open tiles get 0.
void maze_number_islands(const uint8_t terrain[FIELD_TILES], uint8_t islands[FIELD_TILES]);

// Whether blocking an open tile, and the one from which `heading` leads to it, may cut some open
// tiles off from others.
bool maze_may_split(const uint8_t islands[FIELD_TILES], unsigned tile, int heading);
