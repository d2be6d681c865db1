#include "content/name_index.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"

/* A hint looks at this many names on each side of where the word would stand. */
enum { HINT_REACH = 1000, HINT_REACH_SHORT = 32, HINTS_WITH_FULL_REACH = 20 };

void name_index_init(struct name_index *index, int32_t count)
{
    index->names = memory_zeroed(count, sizeof *index->names);
    index->order = memory_zeroed(count, sizeof *index->order);
    index->count = count;
}

static int compare_rows(const void *left, const void *right, void *names_by_row)
{
    const char *const *names = names_by_row;
    int32_t a = *(const int32_t *)left, b = *(const int32_t *)right;
    int order = strcmp(names[a], names[b]);
    return order != 0 ? order : a - b;
}

void name_index_sort(struct name_index *index)
{
    for (int32_t row = 0; row < index->count; row++) index->order[row] = row;
    qsort_r(index->order, index->count, sizeof *index->order, compare_rows, index->names);
}

void name_index_free(struct name_index *index)
{
    free(index->names);
    free(index->order);
}

/* The first position in `order` whose name is not before this one. */
static int32_t position_of(const struct name_index *index, const char *name)
{
    int32_t low = 0, high = index->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (strcmp(index->names[index->order[middle]], name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int32_t name_index_find(const struct name_index *index, const char *name)
{
    int32_t position = position_of(index, name);
    if (position == index->count) return NONE;
    int32_t row = index->order[position];
    return strcmp(index->names[row], name) == 0 ? row : NONE;
}

struct hint name_index_hint(const struct name_index *index, const char *name,
                            const struct problems *problems)
{
    struct suggestion suggestion = {.word = name};
    if (problems->error_count >= ERRORS_MAX) return hint_from(&suggestion);

    int32_t reach = problems->error_count < HINTS_WITH_FULL_REACH ? HINT_REACH : HINT_REACH_SHORT;
    int32_t middle = position_of(index, name);
    for (int32_t i = MAX(middle - reach, 0); i < MIN(middle + reach, index->count); i++) {
        const char *candidate = index->names[index->order[i]];
        if (*candidate) suggestion_offer(&suggestion, candidate);
    }
    return hint_from(&suggestion);
}

bool name_is_valid(const char *name, struct error *error)
{
    size_t size = strlen(name);
    if (size == 0) return error_set(error, "a name cannot be empty");
    if (size > NAME_BYTES_MAX)
        return error_set(error, "\"%.32s...\" is %zu bytes long, and a name may have %d", name,
                         size, NAME_BYTES_MAX);
    if (text_utf8_prefix(name, size) < size) return error_set(error, "\"%s\" is not UTF-8", name);
    if (text_has_control(name, size))
        return error_set(error, "\"%s\" has a line break or another control character", name);
    return true;
}
