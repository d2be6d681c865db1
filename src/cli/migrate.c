#include <stdio.h>
#include <stdlib.h>

#include "cli/database.h"

static const struct cli_option options[] = {{DATABASE_URL_OPTION}, {DATA_DIR_OPTION}, {0}};

static int run_migrate(const struct arguments *arguments)
{
    struct database database;
    struct error error;
    bool migrated = database_open(&database, arguments, &error);
    database_close(&database);
    if (!migrated) return cli_fail(EXIT_FAILURE, "%s", error.text);
    puts("The database's schema is up to date.");
    return EXIT_SUCCESS;
}

const struct subcommand migrate_subcommand = {
    .name = "migrate",
    .summary = "Brings the database's schema up to date, as `serve` does when it starts.",
    .examples = "  flagrun migrate --database-url postgresql://flagrun@db.example.com/flagrun\n",
    .options = options,
    .run = run_migrate,
};
