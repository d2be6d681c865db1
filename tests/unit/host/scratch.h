/* What the host's tests borrow: a folder, and rules from the built-in content. */
#pragma once

#include "game/rules.h"

/* An empty folder. It goes, with all in it, at the next call or when the program ends. */
const char *scratch_folder(void);

/* Of the mode `classic`; they last as long as the program. */
const struct rules *classic_rules(void);
