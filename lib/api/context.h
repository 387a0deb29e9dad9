/* What each public call does on its way in and out: diagnostics, inputs, threads and memory. */
#ifndef RE2D_LIB_API_CONTEXT_H
#define RE2D_LIB_API_CONTEXT_H

#include "base/progress.h"
#include "lib/asset.h"
#include "re2d/re2d.h"

struct re2db_context {
    re2db_context_options options;
    re2d_diags diags; /* of the latest call, as are `files` and `cancelled` */
    re2d_files files;
    bool cancelled;
    re2d_progress progress; /* the host's, noting when it cancels */
    int32_t host_threads;   /* to put back after a job; 0 outside one */
};

/* Begins a call that stays on its thread. */
void re2d_begin_call(re2db_context *context);
/* Begins one that may use the context's threads. */
void re2d_begin_job(re2db_context *context);
/* Ends either, with the status that its diagnostics call for. */
re2db_status re2d_end_call(re2db_context *context);

/* Lets `source` be read by its path during this call. Returns false if it has none. */
bool re2d_offer_source(re2db_context *context, re2db_source source);
/* Reports that the call takes `wanted` and not this kind of file. Returns false. */
bool re2d_refuse_asset(re2db_context *context, const re2d_asset *asset, const char *wanted);
/* Returns whether to go on. */
bool re2d_reach_stage(re2db_context *context, const char *stage, float done);
/* Reports a wrong argument, and returns false. */
bool re2d_refuse_argument(re2db_context *context, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Refuses `value` unless it is from `low` to `high`. A `low` of FLT_MIN reads as "above 0". */
bool re2d_check_argument(re2db_context *context, const char *name, double value, double low,
                         double high);
/* Refuses a point outside the engine's range. */
bool re2d_check_point(re2db_context *context, re2db_point point);

#endif
