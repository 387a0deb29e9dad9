/* The diagnostics of a server's state, and of play on it. */
#ifndef RE2D_LANDSCAPE_PLAY_CODES_H
#define RE2D_LANDSCAPE_PLAY_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_PLAY_CODES(X) \
    X(SHORE_CUT, WARNING, "lower the land around it first, or raise the bank again afterwards") \
    X(DECORATOR_UNKNOWN, WARNING, "use one of \"decorators\" in state.json, or add it there") \
    X(OBJECT_LOST, WARNING, "with --strict, such a change is refused") \
    X(OBJECT_CUT_OFF, ADVICE, "leave a way open") \
    X(PATCH_EMPTY, INFO, "give an edit with raise, lower, flatten, grass, snow, burned or decorator") \
    X(STATE_CHANGED, ADVICE, "if your server wrote them, run \"landscape accept STATE\"; if not, \"landscape restore STATE -o STATE2\"") \
    X(STATE_DAMAGED, ERROR, "\"landscape restore STATE -o STATE2\" gives the records as re2dbake last left them") \
    X(HISTORY_DAMAGED, ERROR, "restore the state from its backup, or let \"landscape accept STATE\" start a new history from the records") \
    X(NO_SUCH_REVISION, ERROR, "give this client the whole of a new publication") \
    X(DELTA_REFUSED, ERROR, "fetch the whole of a new publication; the folder is unchanged")
// clang-format on

RE2D_PLAY_CODES(RE2D_DECLARE_CODE)

#endif
