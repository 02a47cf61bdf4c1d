// Filling in a pacenv_error. Each function takes NULL for the error, and gives the status.
#pragma once

#include "pacenv.h"

__attribute__((format(printf, 3, 4))) pacenv_status fail(pacenv_error *error, pacenv_status status,
                                                         const char *format, ...);

#define fail_argument(error, ...) fail(error, PACENV_INVALID_ARGUMENT, __VA_ARGS__)
#define fail_memory(error) fail(error, PACENV_OUT_OF_MEMORY, "out of memory")

// The message begins with the line and the column.
__attribute__((format(printf, 4, 5))) pacenv_status fail_maze(pacenv_error *error, int line,
                                                              int column, const char *format, ...);

// Puts "maze[index]: " before the message, if the list has several. Gives the error's status.
pacenv_status blame_maze(pacenv_error *error, size_t index, size_t count);
