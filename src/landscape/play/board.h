/* A patch in the making, as its stages share it. */
#ifndef RE2D_LANDSCAPE_PLAY_BOARD_H
#define RE2D_LANDSCAPE_PLAY_BOARD_H

#include "landscape/play/play.h"

/* A vertex's marks, above what was acted on. Any but the last implies the first. */
enum {
    RE2D_MARK_TOUCHED = 16, /* it is among the changes */
    RE2D_MARK_SHAPED = 32,  /* an edit set its height */
    RE2D_MARK_MENDED = 64,  /* a rule lowered it */
    RE2D_MARK_SEEN = 128    /* by the search that is running */
};

enum {
    RE2D_WAY_REACH = 32 /* the steps from a spawn or port within which a patch follows its ways */
};

/* Until the patch ends, a change has only its `before`. */
typedef struct {
    re2d_pool scratch;
    re2d_board *board;
    re2d_land *land;
    uint8_t *marks;
    re2d_pool *pool; /* of the changes */
    re2d_vertex_changes changes;
} re2d_move;

/* Makes sure of the rows within `reach` of row `y`. */
void re2d_need_rows(const re2d_move *move, int32_t y, int32_t reach);
/* Call it before a vertex is changed. */
void re2d_touch(re2d_move *move, size_t at, uint8_t marks);
/* After heights were edited and the shore mended: the shelf, then the transit zone. */
void re2d_mend_sea(re2d_move *move);
/* Of a spawn or port, once the changes are whole and in order: whether they have left it in a small
   piece of land with no other; and whether they have left a port on a small lake. */
bool re2d_shuts_in(re2d_move *move, const re2d_land_object *object);
bool re2d_landlocks(re2d_move *move, const re2d_land_object *port);

static inline bool re2d_is_border_vertex(const re2d_land *land, size_t at)
{
    return re2d_in_border(land, re2d_x_of(land, at), re2d_y_of(land, at));
}

#endif
