/* API keys. The database holds only their hashes. */
#pragma once

#include "store/db.h"

/* Each may do all that the ones before it may. */
enum role { ROLE_NONE, ROLE_MATCHMAKER, ROLE_ADMIN, ROLE_COUNT };
