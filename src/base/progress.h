/* How a long job tells its caller how far it is, and learns that it should stop. */
#ifndef RE2D_BASE_PROGRESS_H
#define RE2D_BASE_PROGRESS_H

#include <stdbool.h>

/* A zeroed one tells nobody and never stops a job. `tell` is only called on the job's own thread,
   with `done` rising from 0 to 1 within a stage. It returns false to cancel. */
typedef struct {
    bool (*tell)(void *user, const char *stage, float done);
    void *user;
} re2d_progress;

/* Returns whether to go on. */
static inline bool re2d_tell_progress(const re2d_progress *progress, const char *stage, float done)
{
    return !progress || !progress->tell || progress->tell(progress->user, stage, done);
}

#endif
