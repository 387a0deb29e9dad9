#include "landscape/play/board.h"

void re2d_need_rows(const re2d_move *move, int32_t y, int32_t reach)
{
    const re2d_board *board = move->board;
    if (board->fetch)
        board->fetch(board->context, RE2D_MAX(y - reach, 0),
                     RE2D_MIN(y + reach, move->land->lattice.height));
}

void re2d_touch(re2d_move *move, size_t at, uint8_t marks)
{
    if (!(move->marks[at] & RE2D_MARK_TOUCHED)) {
        re2d_vertex_change change = {.at = (uint32_t)at};
        re2d_get_record(move->land, at, change.before);
        RE2D_PUSH(move->pool, move->changes, change);
    }
    move->marks[at] |= marks | RE2D_MARK_TOUCHED;
}

void re2d_undo_changes(re2d_land *land, const re2d_vertex_changes *changes)
{
    for (int32_t i = changes->count - 1; i >= 0; i--)
        re2d_set_record(land, changes->at[i].at, changes->at[i].before);
}
