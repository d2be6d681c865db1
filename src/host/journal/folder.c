#include "host/journal/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "store/journals.h"

#define JOURNAL_SUFFIX ".journal"
#define BLAME_SUFFIX ".crashed"

enum { TIDY_TIMEOUT_MS = 3000 };

char *journal_path(const char *folder, struct uuid match)
{
    return memory_format("%s/%s" JOURNAL_SUFFIX, folder, uuid_text(match).text);
}

static void blame_path(char path[PATH_MAX], const char *folder, struct uuid match)
{
    snprintf(path, PATH_MAX, "%s/%s" BLAME_SUFFIX, folder, uuid_text(match).text);
}

void journal_delete(const char *folder, struct uuid match)
{
    char *path = journal_path(folder, match), mark[PATH_MAX];
    blame_path(mark, folder, match);
    unlink(path);
    unlink(mark);
    free(path);
}

static void set_aside(const char *folder, struct uuid match)
{
    char *path = journal_path(folder, match), *shelf = memory_format("%s/superseded", folder);
    char *kept = memory_format("%s/%s.%" PRId64 JOURNAL_SUFFIX, shelf, uuid_text(match).text,
                               clock_wall_ms());
    struct error error;
    if (file_make_folders(shelf, 0700, &error) && rename(path, kept) == 0)
        log_warning("the database has a different journal of this match; ours is kept as %s", kept);
    free(kept);
    free(shelf);
    free(path);
}

/* Reads the sound part of the match's file. False if there is a file that cannot be read now. */
static bool read_sound_part(const char *folder, struct uuid match, struct journal_start *out,
                            struct error *error)
{
    char *path = journal_path(folder, match);
    bool readable = access(path, F_OK) != 0 || file_read(path, SIZE_MAX, &out->bytes, error);
    struct journal_outline outline = journal_outline(out->bytes.bytes, out->bytes.size);
    if (readable && outline.size < out->bytes.size)
        log_warning("%s has a torn or corrupt tail: the last %zu of its %zu bytes are left out",
                    path, out->bytes.size - outline.size, out->bytes.size);
    out->bytes.size = out->written = outline.size;
    out->chain = outline.chain;
    free(path);
    return readable;
}

static bool holds_at(const struct buffer *whole, size_t offset, const struct buffer *part)
{
    if (offset + part->size > whole->size) return false;
    return part->size == 0 || memcmp(whole->bytes + offset, part->bytes, part->size) == 0;
}

static void take_shipped_copy(const char *folder, struct db *db, struct uuid match,
                              struct journal_start *start)
{
    struct buffer shipped = {0};
    store_journal_read(db, match, &shipped);
    struct journal_outline outline = journal_outline(shipped.bytes, shipped.size);
    bool sound = outline.size == start->shipped;
    if (!sound) store_journal_drop_chunks(db, match); /* what is good of it is shipped again */
    shipped.size = outline.size;

    if (db_ok(db) && !holds_at(&start->bytes, 0, &shipped)) {
        if (!holds_at(&shipped, 0, &start->bytes)) {
            set_aside(folder, match);
            start->written = 0;
        }
        struct buffer local = start->bytes;
        start->bytes = shipped;
        start->chain = outline.chain;
        shipped = local;
    }
    if (!sound) start->shipped = 0;
    buffer_free(&shipped);
}

void journal_find(const char *folder, struct db *db, struct uuid match, struct journal_start *out)
{
    *out = (struct journal_start){0};
    struct error error;
    if (!read_sound_part(folder, match, out, &error)) db_fail(db, "%s", error.text);

    /* Checksums are chained, so agreeing on the last chunk is agreeing on all. */
    struct buffer chunk = {0};
    size_t offset = store_journal_last_chunk(db, match, &chunk);
    out->shipped = offset + chunk.size;
    if (!holds_at(&out->bytes, offset, &chunk)) take_shipped_copy(folder, db, match, out);
    buffer_free(&chunk);
}

static bool tidy_file(const char *folder, struct db *db, struct uuid node, struct uuid match)
{
    db_start(db, TIDY_TIMEOUT_MS);
    if (store_match_runs_on(db, match, node)) return true;

    struct journal_start local = {0};
    struct buffer stored = {0};
    struct error error;
    store_journal_read(db, match, &stored);
    bool known = db_ok(db) && read_sound_part(folder, match, &local, &error);
    if (known && !holds_at(&stored, 0, &local.bytes)) set_aside(folder, match);
    if (known) journal_delete(folder, match);
    buffer_free(&stored);
    buffer_free(&local.bytes);
    return known;
}

bool journal_folder_tidy(const char *folder, struct db *db, struct uuid node)
{
    DIR *listing = opendir(folder);
    if (!listing) return errno == ENOENT;
    bool done = true;
    for (struct dirent *entry; done && (entry = readdir(listing));) {
        struct uuid match;
        char *suffix = strchr(entry->d_name, '.');
        if (!suffix || strcmp(suffix, JOURNAL_SUFFIX) != 0) continue;
        *suffix = '\0';
        if (uuid_from_text(entry->d_name, &match)) done = tidy_file(folder, db, node, match);
    }
    closedir(listing);
    return done;
}

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
static struct sigaction earlier_handlers[NSIG];
static _Thread_local char blamed_mark[PATH_MAX];

static void on_crash(int signal_number)
{
    if (blamed_mark[0]) close(open(blamed_mark, O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    sigaction(signal_number, &earlier_handlers[signal_number], NULL);
    raise(signal_number);
}

void journal_catch_crashes(void)
{
    struct sigaction action = {.sa_handler = on_crash};
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        sigaction(crash_signals[i], &action, &earlier_handlers[crash_signals[i]]);
}

void journal_blame_crashes_on(const char *folder, struct uuid match)
{
    blame_path(blamed_mark, folder, match);
}

bool journal_is_blamed(const char *folder, struct uuid match)
{
    char mark[PATH_MAX];
    blame_path(mark, folder, match);
    return access(mark, F_OK) == 0;
}
