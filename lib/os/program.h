/* For a program's own main(), and no part of the library: all this changes or ends the process.
   Merely linking it makes idle threads sleep, unless OMP_WAIT_POLICY is set. */
#ifndef RE2D_LIB_OS_PROGRAM_H
#define RE2D_LIB_OS_PROGRAM_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    RE2D_OS_STDOUT = 1,
    RE2D_OS_STDERR = 2
} re2d_os_stream;

/* Makes the arguments UTF-8, and the standard streams plain bytes of UTF-8. A closed pipe or a
   limit on file size is from now on a failed write like any other. Flush stderr after writing to
   it. */
void re2d_os_start_program(int *argc, char ***argv);
/* Whether it is a terminal that understands escapes for colour. */
bool re2d_os_is_terminal(re2d_os_stream stream);
/* Writes `text` and ends the process, with no memory needed and nothing flushed. */
_Noreturn void re2d_os_exit_now(re2d_os_stream stream, const char *text, int32_t code);
/* Runs the program `name`, which lies beside this one, with the arguments `words`, which end in
   NULL. It takes this process over where the system allows; elsewhere its exit code is returned.
   -1, with errno, if it cannot be started. */
int32_t re2d_os_hand_over(const char *name, const char *const *words);

#endif
