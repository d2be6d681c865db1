/* Turns the sheets of all tables into a content's catalog. */
#pragma once

#include "content/tables/sheet.h"

/* Also writes each table to the content's bundle. The content takes over the sheets' text. */
void catalog_build(struct content *content, struct sheet sheets[TABLE_COUNT],
                   struct problems *problems);
void catalog_free(struct content *content);
