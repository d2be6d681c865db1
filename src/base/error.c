#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

bool error_set(struct error *error, const char *format, ...)
{
    struct error next; /* an argument may be the old text */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    text_mend_utf8(next.text);
    *error = next;
    return false;
}
