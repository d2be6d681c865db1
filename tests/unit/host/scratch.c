#include "scratch.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "content/content.h"

static char folder[PATH_MAX];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

__attribute__((destructor)) static void remove_folder(void)
{
    if (folder[0]) nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void)
{
    remove_folder();
    snprintf(folder, sizeof folder, P_tmpdir "/flagrun-test-XXXXXX");
    return memory_required(mkdtemp(folder));
}

const struct rules *classic_rules(void)
{
    static struct rules *rules;
    if (rules) return rules;
    struct problems problems = {0};
    struct content *content = content_load_folder(NULL, NULL, &problems);
    rules = rules_create(content, "classic", NULL, &problems);
    content_release(content);
    problems_free(&problems);
    return rules;
}
