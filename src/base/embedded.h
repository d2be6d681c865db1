/* Files that are built into the program: migrations, the default content and the web pages. */
#pragma once

#include <stddef.h>

/* The build makes arrays of these, sorted by path and ended by a row with no path. */
struct embedded_file {
    const char *path;  /* relative to the folder that was embedded */
    const char *bytes; /* followed by a NUL */
    size_t size;
};
