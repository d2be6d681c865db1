#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_abort(void *block)
{
    if (block) return block;
    fputs("flagrun: out of memory\n", stderr);
    abort();
}

void *memory_zeroed(size_t count, size_t size)
{
    return or_abort(calloc(count ? count : 1, size));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return or_abort(reallocarray(block, count ? count : 1, size));
}

char *memory_copy_text(const char *text)
{
    return or_abort(strdup(text));
}

char *memory_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return or_abort(length < 0 ? NULL : text);
}
