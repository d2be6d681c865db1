#include "content/quantity.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/emit.h"

enum { NUMBER_BYTES_MAX = 40, DECIMALS_MAX = 3 };

#define DIGITS "0123456789"
#define MINUS_SIGN "\u2212"

static const struct {
    int32_t scale;
    const char *suffix;
} units[] = {
    [UNIT_WHOLE] = {1, ""},
    [UNIT_PERCENT] = {1, " percent"},
    [UNIT_SECONDS] = {1000, " seconds"},
    [UNIT_TILES] = {TILE_UNITS, " tiles"},
};

struct number_text {
    char text[NUMBER_BYTES_MAX];
};

bool unit_has_fractions(enum unit unit)
{
    return units[unit].scale > 1;
}

static int64_t nearest(double number)
{
    return (int64_t)(number < 0 ? number - 0.5 : number + 0.5);
}

static struct number_text shortest_text(enum unit unit, int32_t value)
{
    struct number_text number;
    double scale = units[unit].scale;
    for (int decimals = 0; decimals <= DECIMALS_MAX; decimals++) {
        snprintf(number.text, sizeof number.text, "%.*f", decimals, value / scale);
        if (nearest(strtod(number.text, NULL) * scale) == value) break;
    }
    return number;
}

void quantity_emit(struct buffer *out, const char *key, enum unit unit, int32_t value)
{
    if (value % units[unit].scale == 0) {
        emit_integer(out, key, value / units[unit].scale);
        return;
    }
    struct number_text number = shortest_text(unit, value);
    emit_json(out, key, number.text, strlen(number.text));
}

bool quantity_from_number(struct quantity quantity, double number, int32_t *out,
                          struct error *error)
{
    double scaled = number * units[quantity.unit].scale;
    bool is_negative_speck = number < 0 && quantity.min >= 0;
    if (!(scaled > quantity.min - 0.5 && scaled < quantity.max + 0.5) || is_negative_speck)
        return error_set(error, "%.15g is out of range: it must be from %s to %s%s", number,
                         shortest_text(quantity.unit, quantity.min).text,
                         shortest_text(quantity.unit, quantity.max).text,
                         units[quantity.unit].suffix);
    if (!unit_has_fractions(quantity.unit) && (double)nearest(scaled) != scaled)
        return error_set(error, "%.15g is not a whole number%s", number,
                         quantity.unit == UNIT_PERCENT ? " of percent; for a half, write 50" : "");
    *out = (int32_t)nearest(scaled);
    return true;
}

/* Whether the digits, such as 12,500, could be grouped in thousands. */
static bool may_be_thousands(const char *digits, size_t whole_size, size_t fraction_size)
{
    return whole_size >= 1 && whole_size <= 3 && digits[0] != '0' && fraction_size == 3;
}

bool quantity_from_text(struct quantity quantity, const char *text, bool point_is_decimal,
                        int32_t *out, struct error *error)
{
    size_t sign_size =
        strncmp(text, MINUS_SIGN, strlen(MINUS_SIGN)) == 0 ? strlen(MINUS_SIGN) : *text == '-';
    const char *digits = text + (sign_size > 0 ? sign_size : *text == '+');
    int whole_size = (int)strspn(digits, DIGITS);
    char mark = digits[whole_size];
    const char *fraction = digits + whole_size + (mark == '.' || mark == ',');
    int fraction_size = (int)strspn(fraction, DIGITS);

    const char *rest = fraction + fraction_size;
    if (quantity.unit == UNIT_PERCENT && (!strcmp(rest, "%") || !strcmp(rest, " %"))) rest = "";
    if (*rest || whole_size + fraction_size == 0 || strlen(text) >= NUMBER_BYTES_MAX)
        return error_set(error, "\"%.40s\" is not a number%s%s; write digits alone, as in %s", text,
                         *units[quantity.unit].suffix ? " of" : "", units[quantity.unit].suffix,
                         unit_has_fractions(quantity.unit) ? "2.5" : "2500");

    bool is_settled = point_is_decimal && mark == '.' && unit_has_fractions(quantity.unit);
    if (may_be_thousands(digits, whole_size, fraction_size) && !is_settled)
        return error_set(error,
                         "\"%s\" is ambiguous: \"%c\" may mark thousands or decimals; write "
                         "%.*s%.3s or %.*s.%.3s0",
                         text, mark, whole_size, digits, fraction, whole_size, digits, fraction);

    char plain[NUMBER_BYTES_MAX + 4];
    snprintf(plain, sizeof plain, "%s0%.*s.%.*s", sign_size > 0 ? "-" : "", whole_size, digits,
             fraction_size, fraction);
    return quantity_from_number(quantity, strtod(plain, NULL), out, error);
}
