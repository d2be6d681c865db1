/* flagrun content export: writes the built-in content out, for a designer to edit. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"
#include "cli/subcommand.h"
#include "content/content.h"

static bool check_absent(const char *folder, const struct embedded_file *file, struct error *error)
{
    char *path = memory_format("%s/%s", folder, file->path);
    struct stat status;
    bool is_absent = lstat(path, &status) != 0;
    if (!is_absent)
        error_set(error, "%s already exists, and export does not overwrite; name a new folder",
                  path);
    free(path);
    return is_absent;
}

static bool write_file(const char *folder, const struct embedded_file *file, struct error *error)
{
    char *path = memory_format("%s/%s", folder, file->path);
    char *parent = memory_format("%.*s", (int)(strrchr(path, '/') - path), path);
    bool is_written = file_make_folders(parent, 0755, error) &&
                      file_replace(path, file->bytes, file->size, 0644, error);
    free(parent);
    free(path);
    return is_written;
}

static int run_content(const struct arguments *arguments)
{
    const char *verb = arguments->operands[0], *folder = arguments->operands[1];
    if (strcmp(verb, "export") != 0 || !*folder)
        return cli_fail(EXIT_USAGE, "use `flagrun content export DIR`");

    struct error error;
    const struct embedded_file *file;
    for (file = builtin_content; file->path; file++)
        if (!check_absent(folder, file, &error)) return cli_fail(EXIT_FAILURE, "%s", error.text);
    for (file = builtin_content; file->path; file++)
        if (!write_file(folder, file, &error)) return cli_fail(EXIT_FAILURE, "%s", error.text);

    printf("Wrote %td files to %s. Edit them, then:\n"
           "  flagrun check %s\n"
           "  flagrun serve --content %s\n",
           file - builtin_content, folder, folder, folder);
    return EXIT_SUCCESS;
}

static const struct cli_option options[] = {{0}};

const struct subcommand content_subcommand = {
    .name = "content",
    .operands = "export DIR",
    .operands_min = 2,
    .operands_max = 2,
    .summary = "Writes the built-in tables, modes and maps to a folder, to edit.\n"
               "If any of the files is there already, nothing is written.",
    .examples = "  flagrun content export my-content\n",
    .options = options,
    .run = run_content,
};
