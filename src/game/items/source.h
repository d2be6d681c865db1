/* Where a buff, an ability or extra health came from: an equipment slot, by its index, or else the
 * player's own doing. Unequipping undoes an event action by removing all that has its source. */
#pragma once

#include "game/limits.h"

enum { SOURCE_OWN = EQUIPMENT_SLOTS_MAX, SOURCE_COUNT };
