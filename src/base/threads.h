/* How many threads a job has. A build without OpenMP has one. */
#ifndef RE2D_BASE_THREADS_H
#define RE2D_BASE_THREADS_H

#include <stdint.h>

#ifdef _OPENMP
#include <omp.h>
#endif

enum {
    RE2D_MAX_THREADS = 1024
};

/* For the parallel regions that the calling thread starts. */
static inline int32_t re2d_thread_count(void)
{
#ifdef _OPENMP
    return omp_get_max_threads();
#else
    return 1;
#endif
}

static inline void re2d_set_thread_count(int32_t count)
{
#ifdef _OPENMP
    omp_set_num_threads(count);
#else
    (void)count;
#endif
}

/* Within a parallel region, from 0. */
static inline int32_t re2d_thread_index(void)
{
#ifdef _OPENMP
    return omp_get_thread_num();
#else
    return 0;
#endif
}

#endif
