/* What a client of a stage should know, worked out from the game's views by other means than sync's
 * own: no frames, no field tables and no sight masks. A slot of NONE is a spectator. */
#pragma once

#include "sync/stage.h"

/* The state of a running match, without `common.version`. */
json_t *oracle_state(const struct stage *stage, int32_t slot);

enum hearing { HEARS_NOTHING, HEARS_WITHOUT_POINT, HEARS_ALL };

/* Of an event of the last step. */
enum hearing oracle_hearing(const struct stage *stage, int32_t slot, int32_t event_index);
