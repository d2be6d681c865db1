/* Offers the input as everything that is JSON in content: a lobby's rules, a map to travel to, and
 * the file of a mode or a map. */
#include <assert.h>

#include "content/content.h"

enum { FILES_MAX = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void offer_in_request(const json_t *value)
{
    static struct content *content;
    struct problems problems = {0};
    if (!content) content = content_load_folder(NULL, NULL, &problems);
    struct rules *classic = rules_create(content, "classic", NULL, &problems);
    rules_destroy(rules_create(content, "classic", value, &problems));
    map_destroy(map_create(classic, value, &problems));
    rules_destroy(classic);
    problems_free(&problems);
}

static void offer_as_file(struct embedded_file file)
{
    struct embedded_file files[FILES_MAX] = {file};
    for (size_t i = 0; i < FILES_MAX - 2 && builtin_content[i].path; i++)
        files[i + 1] = builtin_content[i];

    struct problems problems = {0};
    struct content *content = content_load_files(files, NULL, &problems);
    if (content) {
        /* What `flagrun check` passes, a lobby can be made of. */
        struct rules *rules = rules_create(content, "fuzzed", NULL, &problems);
        assert(rules || strncmp(file.path, "maps/", 5) == 0);
        rules_destroy(rules);
        content_release(content);
    }
    problems_free(&problems);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_t *value = json_loadb((const char *)data, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (value) offer_in_request(value);
    const char *path = json_object_get(value, "rows") ? "maps/fuzzed.json" : "modes/fuzzed.json";
    if (value) offer_as_file((struct embedded_file){path, (const char *)data, size});
    json_decref(value);
    return 0;
}
