/* Loads the shipped content with one table replaced by the input. The first byte picks the table,
 * and whether GBK is named. Whatever loads must come back from its bundle unchanged. */
#include <assert.h>

#include "content/content.h"
#include "content/tables/table.h"

enum { FILES_MAX = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) return 0;
    const char *path = tables[data[0] % TABLE_COUNT].file;
    struct embedded_file files[FILES_MAX] = {0};
    for (size_t i = 0; i < FILES_MAX - 1 && builtin_content[i].path; i++) {
        files[i] = builtin_content[i];
        if (strcmp(files[i].path, path) == 0)
            files[i] = (struct embedded_file){path, (const char *)data + 1, size - 1};
    }

    struct problems problems = {0};
    struct content *content = content_load_files(files, data[0] > 127 ? "GBK" : NULL, &problems);
    assert((content == NULL) == (problems.error_count > 0));
    if (content) {
        const struct buffer *bundle = content_bundle(content);
        struct content *again = content_load_bundle(bundle->bytes, bundle->size, &problems);
        assert(again && strcmp(content_hash(again), content_hash(content)) == 0);
        content_release(again);
        content_release(content);
    }
    problems_free(&problems);
    return 0;
}
