/* Loads a small content set from memory, with some of its files replaced. */
#pragma once

#include "content/content.h"
#include "support/test.h"

#define TEXT_FILE(path, literal) ((struct embedded_file){path, literal, sizeof(literal) - 1})

/* The small set has the flag "plain", the material "scrap", the buff "glow", the ability "attack",
 * the actions "strong" (a condition) and "heal", the event action "mend", the map "lane" and the
 * mode "basic". A replacement with no bytes removes a file. */
struct content *load_with(const struct embedded_file *replacements, size_t count,
                          const char *encoding);
struct content *load_text(const char *path, const char *text);

/* What the last load, make_rules or make_map reported, one problem a line. */
const char *reported(void);

/* The problems of a load that must fail. */
const char *refusal_of(const char *path, const char *text);

/* Rules of a content's mode, and a map for them; JSON may be written with single quotes. */
struct rules *make_rules(struct content *content, const char *mode, const char *changes);
struct map *make_map(const struct rules *rules, const char *json);

/* Rules of the mode "basic". They hold the only reference to the content, which this takes. */
struct rules *basic_rules(struct content *content, const char *changes);
