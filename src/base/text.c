#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { SUGGESTION_BYTES_MAX = 64 };

/* The length of the well-formed character at `at`, or 0. See table 3-7 of the Unicode standard. */
static size_t character_length(const uint8_t *at, size_t left)
{
    if (at[0] < 0x80) return 1;
    if (at[0] < 0xC2 || at[0] > 0xF4) return 0;
    size_t length = at[0] < 0xE0 ? 2 : at[0] < 0xF0 ? 3 : 4;
    if (length > left) return 0;

    uint8_t low = at[0] == 0xE0 ? 0xA0 : at[0] == 0xF0 ? 0x90 : 0x80;
    uint8_t high = at[0] == 0xED ? 0x9F : at[0] == 0xF4 ? 0x8F : 0xBF;
    if (at[1] < low || at[1] > high) return 0;
    for (size_t i = 2; i < length; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    return length;
}

size_t text_utf8_prefix(const char *bytes, size_t size)
{
    size_t at = 0;
    while (at < size) {
        size_t length = character_length((const uint8_t *)bytes + at, size - at);
        if (length == 0) break;
        at += length;
    }
    return at;
}

void text_mend_utf8(char *text)
{
    size_t size = strlen(text);
    for (size_t at = 0; (at += text_utf8_prefix(text + at, size - at)) < size;) text[at] = '?';
}

bool text_has_control(const char *bytes, size_t size)
{
    const uint8_t *at = (const uint8_t *)bytes;
    for (size_t i = 0; i < size; i++) {
        if (at[i] < 0x20 || at[i] == 0x7F) return true;
        if (at[i] == 0xC2 && i + 1 < size && at[i + 1] < 0xA0) return true;
    }
    return false;
}

void text_copy(char *to, size_t capacity, const char *from)
{
    size_t size = strnlen(from, capacity - 1);
    while (size > 0 && ((uint8_t)from[size] & 0xC0) == 0x80) size--;
    memmove(to, from, size);
    to[size] = '\0';
}

bool text_to_integer(const char *text, int64_t min, int64_t max, int64_t *out)
{
    if (!isdigit((uint8_t)text[text[0] == '-'])) return false;
    char *end;
    errno = 0;
    long long value = strtoll(text, &end, 10);
    if (errno != 0 || *end != '\0' || value < min || value > max) return false;
    *out = value;
    return true;
}

/* Levenshtein's distance, ignoring ASCII case. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
    size_t row[SUGGESTION_BYTES_MAX + 1];
    for (size_t j = 0; j <= b_size; j++) row[j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        size_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= b_size; j++) {
            size_t replaced = diagonal + (tolower((uint8_t)a[i - 1]) != tolower((uint8_t)b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_size];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    size_t word_size = strnlen(suggestion->word, SUGGESTION_BYTES_MAX);
    size_t size = strnlen(candidate, SUGGESTION_BYTES_MAX);
    size_t to_beat = suggestion->best ? suggestion->distance : word_size / 4 + 2;
    if (MAX(size, word_size) - MIN(size, word_size) >= to_beat) return;

    size_t distance = edit_distance(suggestion->word, word_size, candidate, size);
    if (distance >= to_beat) return;
    suggestion->best = candidate;
    suggestion->distance = distance;
}
