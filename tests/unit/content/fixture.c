#include "content/fixture.h"

#include <stdlib.h>

#include "base/memory.h"

enum { FILES_MAX = 16 };

static const char *const small_set[][2] = {
    {"flags.csv", "name,score,max_health\nplain,1,100\n"},
    {"items.csv", "name,type,max_stack\nscrap,material,10\n"},
    {"buffs.csv", "name,duration_s\nglow,5\n"},
    {"abilities.csv", "name,kind,range\nattack,beam,6\n"},
    {"actions.csv",
     "id,name,run_type,parameters\n1,strong,level,min=3\n2,heal,add_health,amount=5\n"},
    {"event_actions.csv", "id,name,effect_1\n1,mend,heal\n"},
    {"maps/lane.json", "{\"rows\": [\"A1a2B\"]}"},
    {"modes/basic.json", "{\"maps\": [\"lane\"], \"races\": [{}], "
                         "\"spawners\": [{\"at\": \"a\", \"flags\": {\"plain\": 1}}]}"},
};

static struct buffer lines;

static void keep_lines(struct problems *problems)
{
    lines.size = 0;
    for (size_t i = 0; i < problems->count; i++) {
        problem_describe(&problems->items[i], &lines);
        buffer_add_byte(&lines, '\n');
    }
    problems_free(problems);
}

const char *reported(void)
{
    return buffer_text(&lines);
}

struct content *load_with(const struct embedded_file *replacements, size_t count,
                          const char *encoding)
{
    struct embedded_file files[FILES_MAX] = {0}, *next = files;
    for (size_t i = 0; i < count; i++)
        if (replacements[i].bytes) *next++ = replacements[i];
    for (size_t i = 0; i < COUNT_OF(small_set); i++) {
        bool is_replaced = false;
        for (size_t j = 0; j < count; j++)
            is_replaced |= strcmp(replacements[j].path, small_set[i][0]) == 0;
        if (!is_replaced)
            *next++ =
                (struct embedded_file){small_set[i][0], small_set[i][1], strlen(small_set[i][1])};
    }
    struct problems problems = {0};
    struct content *content = content_load_files(files, encoding, &problems);
    keep_lines(&problems);
    return content;
}

struct content *load_text(const char *path, const char *text)
{
    return load_with(&(struct embedded_file){path, text, text ? strlen(text) : 0}, 1, NULL);
}

const char *refusal_of(const char *path, const char *text)
{
    struct content *content = load_text(path, text);
    content_release(content);
    return content ? "it was accepted" : reported();
}

static json_t *parse(const char *text)
{
    char *copy = memory_copy_text(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) *quote = '"';
    json_t *json = json_loads(copy, JSON_DECODE_ANY, NULL);
    free(copy);
    CU_ASSERT_PTR_NOT_NULL_FATAL(json);
    return json;
}

struct rules *make_rules(struct content *content, const char *mode, const char *changes)
{
    struct problems problems = {0};
    json_t *json = parse(changes);
    struct rules *rules = rules_create(content, mode, json, &problems);
    json_decref(json);
    keep_lines(&problems);
    return rules;
}

struct map *make_map(const struct rules *rules, const char *json)
{
    struct problems problems = {0};
    json_t *value = parse(json);
    struct map *map = map_create(rules, value, &problems);
    json_decref(value);
    keep_lines(&problems);
    return map;
}

struct rules *basic_rules(struct content *content, const char *changes)
{
    if (!content) EXPECT_TEXT(reported(), "");
    CU_ASSERT_PTR_NOT_NULL_FATAL(content);
    struct rules *rules = make_rules(content, "basic", changes);
    content_release(content);
    if (!rules) EXPECT_TEXT(reported(), "");
    CU_ASSERT_PTR_NOT_NULL_FATAL(rules);
    return rules;
}
