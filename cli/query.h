/* The halves of `query`. Each adds one answer a line. */
#ifndef RE2D_CLI_QUERY_H
#define RE2D_CLI_QUERY_H

#include "cli/input.h"

void cli_query_world(cli_run *run, re2d_asset *input);
void cli_query_land(cli_run *run, re2d_asset *input);
/* Reads the operands after the operation, which must be `count` whole numbers. */
bool cli_whole_operands(cli_run *run, int32_t count, double *values);
void cli_answer(cli_run *run, re2d_writer *answer);

#endif
