#include "cli/subcommand.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

enum { OPTION_NAME_BYTES_MAX = 64 };

int cli_fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("flagrun: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

static int find_option(const struct subcommand *subcommand, const char *name)
{
    for (int i = 0; subcommand->options[i].name; i++)
        if (strcmp(subcommand->options[i].name, name) == 0) return i;
    return -1;
}

const char *option_text(const struct arguments *arguments, const char *name)
{
    int index = find_option(arguments->subcommand, name);
    assert(index >= 0);
    return arguments->values[index];
}

int64_t option_number(const struct arguments *arguments, const char *name)
{
    const char *text = option_text(arguments, name);
    return text ? strtoll(text, NULL, 10) : 0;
}

bool option_is_set(const struct arguments *arguments, const char *name)
{
    return option_text(arguments, name) != NULL;
}

static void print_help(const struct subcommand *subcommand)
{
    printf("Usage: flagrun %s [OPTIONS]", subcommand->name);
    if (subcommand->operands) printf(" %s", subcommand->operands);
    printf("\n\n%s\n", subcommand->summary);
    if (subcommand->options[0].name)
        printf("\nOptions (each is also a variable: --a-b is FLAGRUN_A_B):\n");
    for (const struct cli_option *option = subcommand->options; option->name; option++) {
        printf("  --%s%s%s\n      %s", option->name, option->value ? " " : "",
               option->value ? option->value : "", option->help);
        if (option->fallback) printf(" Default: %s.", option->fallback);
        putchar('\n');
    }
    printf("\nExamples:\n%s", subcommand->examples);
}

/* The option's variable, if it is set. A switch is off when its variable says so. */
static const char *read_variable(const struct cli_option *option)
{
    char name[OPTION_NAME_BYTES_MAX];
    snprintf(name, sizeof name, "FLAGRUN_%s", option->name);
    for (char *at = name; *at; at++) *at = *at == '-' ? '_' : (char)toupper(*at);
    const char *value = getenv(name);
    if (!value || !*value) return NULL;
    bool off = !strcmp(value, "0") || !strcmp(value, "off") || !strcmp(value, "false");
    return !option->value && off ? NULL : value;
}

static bool is_choice(const char *choices, const char *value)
{
    for (const char *at = choices; *at; at += *at == '|') {
        size_t size = strcspn(at, "|");
        if (size == strlen(value) && memcmp(at, value, size) == 0) return true;
        at += size;
    }
    return false;
}

static bool check_value(const struct cli_option *option, const char *value, struct error *error)
{
    if (!value || !option->value) return true;
    if (!*value) return error_set(error, "--%s is empty: it takes %s", option->name, option->value);
    if (option->min != option->max &&
        !text_to_integer(value, option->min, option->max, &(int64_t){0}))
        return error_set(error,
                         "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                         option->name, option->min, option->max, value);
    if (strchr(option->value, '|') && !is_choice(option->value, value))
        return error_set(error, "--%s takes %s, not \"%s\"", option->name, option->value, value);
    return true;
}

static bool refuse_option(const struct subcommand *subcommand, const char *name,
                          struct error *error)
{
    struct suggestion suggestion = {.word = name};
    for (int i = 0; subcommand->options[i].name; i++)
        suggestion_offer(&suggestion, subcommand->options[i].name);
    if (!suggestion.best) return error_set(error, "there is no option --%s", name);
    return error_set(error, "there is no option --%s; did you mean --%s?", name, suggestion.best);
}

/* Reads "--name", "--name value" or "--name=value" at words[*at], and moves past it. */
static bool read_option(struct arguments *arguments, int count, char **words, int *at,
                        struct error *error)
{
    const char *word = words[*at] + 2, *equals = strchr(word, '=');
    char name[OPTION_NAME_BYTES_MAX];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    int index = find_option(arguments->subcommand, name);
    if (index < 0) return refuse_option(arguments->subcommand, name, error);

    const char *placeholder = arguments->subcommand->options[index].value;
    if (!placeholder && equals) return error_set(error, "--%s takes no value", name);
    if (placeholder && !equals && (*at + 1 == count || strncmp(words[*at + 1], "--", 2) == 0))
        return error_set(error, "--%s needs a value: %s", name, placeholder);
    arguments->values[index] = !placeholder ? "on" : equals ? equals + 1 : words[++*at];
    return true;
}

static bool read_arguments(struct arguments *arguments, int count, char **words,
                           struct error *error)
{
    const struct subcommand *subcommand = arguments->subcommand;
    for (int at = 0; at < count; at++) {
        if (strncmp(words[at], "--", 2) == 0) {
            if (!read_option(arguments, count, words, &at, error)) return false;
        } else if (arguments->operand_count < subcommand->operands_max) {
            arguments->operands[arguments->operand_count++] = words[at];
        } else {
            return error_set(error, "unexpected argument \"%s\"", words[at]);
        }
    }
    if (arguments->operand_count < subcommand->operands_min)
        return error_set(error, "%s needs %s", subcommand->name, subcommand->operands);

    for (int i = 0; subcommand->options[i].name; i++) {
        const struct cli_option *option = &subcommand->options[i];
        if (!arguments->values[i]) arguments->values[i] = read_variable(option);
        if (!arguments->values[i]) arguments->values[i] = option->fallback;
        if (!check_value(option, arguments->values[i], error)) return false;
    }
    return true;
}

int subcommand_run(const struct subcommand *subcommand, int count, char **words)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(words[i], "--help") != 0 && strcmp(words[i], "-h") != 0) continue;
        print_help(subcommand);
        return EXIT_SUCCESS;
    }
    struct arguments arguments = {.subcommand = subcommand};
    struct error error;
    if (!read_arguments(&arguments, count, words, &error))
        return cli_fail(EXIT_USAGE, "%s\nSee `flagrun %s --help`.", error.text, subcommand->name);
    return subcommand->run(&arguments);
}
