// The type pacenv._core.Game.
#pragma once

#include "python/results.h"

struct game_object {
    PyObject_HEAD
    pacenv_game *game;
    const pacenv_description *description;
    struct schema schema;
};

// In states.c.
PyObject *game_reset(PyObject *self, PyObject *arguments);
PyObject *game_step(PyObject *self, PyObject *arguments);
PyObject *game_observe(PyObject *self, PyObject *arguments);
PyObject *game_view(PyObject *self, PyObject *arguments);
PyObject *game_reseed(PyObject *self, PyObject *arguments);
PyObject *game_edit(PyObject *self, PyObject *arguments);
