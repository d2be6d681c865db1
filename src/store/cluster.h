/* The cluster as admins see it. */
#pragma once

#include "store/db.h"
#include "store/page.h"

/* Every node with its load, newest first, as rows for a list. */
const struct rows *store_cluster_list_nodes(struct db *db, const struct page *page);
