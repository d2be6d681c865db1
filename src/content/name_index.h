/* Finds rows by name, in logarithmic time. Once sorted, any thread may read it. */
#pragma once

#include "content/report.h"

struct name_index {
    const char **names; /* by row; the strings are borrowed */
    int32_t *order;     /* the rows in strcmp order of their names, and then in their own */
    int32_t count;
};

/* Makes room for `count` names. Fill them in, then sort. */
void name_index_init(struct name_index *index, int32_t count);
void name_index_sort(struct name_index *index);
void name_index_free(struct name_index *index);

/* The first row that has this name, or NONE. */
int32_t name_index_find(const struct name_index *index, const char *name);

/* Suggests the nearest name. The work is bounded, and shrinks once there are many problems. */
struct hint name_index_hint(const struct name_index *index, const char *name,
                            const struct problems *problems);

/* Whether the text can name something: 1 to NAME_BYTES_MAX bytes of printable UTF-8. */
bool name_is_valid(const char *name, struct error *error);
