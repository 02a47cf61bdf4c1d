#include "common/error.h"

#include <stdarg.h>
#include <stdio.h>

pacenv_status fail(pacenv_error *error, pacenv_status status, const char *format, ...) {
    if (error) {
        *error = (pacenv_error){.status = status};
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}

pacenv_status fail_maze(pacenv_error *error, int line, int column, const char *format, ...) {
    if (error) {
        *error = (pacenv_error){PACENV_INVALID_MAZE, line, column, ""};
        const int used =
            snprintf(error->message, sizeof error->message, "line %d, column %d: ", line, column);
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
        va_end(arguments);
    }
    return PACENV_INVALID_MAZE;
}

pacenv_status blame_maze(pacenv_error *error, size_t index, size_t count) {
    const pacenv_error cause = *error;
    if (count > 1) {
        fail(error, cause.status, "maze[%zu]: %s", index, cause.message);
        error->line = cause.line;
        error->column = cause.column;
    }
    return cause.status;
}
