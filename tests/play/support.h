/* What the tests of play share. */
#ifndef RE2D_TESTS_PLAY_SUPPORT_H
#define RE2D_TESTS_PLAY_SUPPORT_H

#include "tests/library/support.h"

/* Also copies in the files of fixtures/play, and the starter's isle.png. */
void enter_play(void);
#define PLAY_SUITE(name) TestSuite(name, .init = enter_play, .fini = leave_library)

/* Bakes a recipe as "bake", and starts "state" from it. */
void start_state(const char *recipe);
/* `landscape edit state` with these edits, in which single quotes stand for double ones. */
int32_t edit_state(const char *edits, const char *flags);
re2db_state *open_state(const char *folder);
/* The files of a bake or a published folder of that lattice. */
re2dl_client load_client(const char *folder, re2dl_lattice lattice, uint32_t revision);
/* As a server does that was written against the header alone. */
void flip_record_bits(const char *state, size_t vertex, int32_t byte, uint8_t bits);

#endif
