/* lib/os/program.h for Windows. */
#include "lib/os/program.h"

#include "lib/os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The C runtime's own parser. It expands wildcards, which Windows' shells leave to the program. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expand, int *startup);

enum {
    LONGEST_PATH = 32768,
    STREAM_BUFFER = 1 << 20
};

static re2d_pool arguments;
static UINT code_page_before;

/* See the twin in posix_program.c. */
__attribute__((constructor(101))) static void let_idle_threads_sleep(void)
{
    if (!getenv("OMP_WAIT_POLICY"))
        (void)_putenv("OMP_WAIT_POLICY=passive");
}

/* The console outlives the program. */
static void restore_console(void)
{
    if (code_page_before)
        SetConsoleOutputCP(code_page_before);
}

static void end_program(void)
{
    (void)fflush(NULL);
    restore_console();
}

static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    restore_console();
    return FALSE;
}

static void take_arguments(int *argc, char ***argv)
{
    wchar_t **words = NULL;
    wchar_t **environment = NULL;
    int startup = 0;
    if (__wgetmainargs(argc, &words, &environment, 1, &startup) < 0)
        re2d_out_of_memory();
    *argv = RE2D_NEW(&arguments, char *, *argc + 1);
    for (int i = 0; i < *argc; i++)
        (*argv)[i] = re2d_win_narrow(&arguments, words[i]);
}

void re2d_os_start_program(int *argc, char ***argv)
{
    take_arguments(argc, argv);
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    /* Unbuffered, a character would reach the console a byte at a time, and be garbled. */
    (void)setvbuf(stdout, NULL, _IOFBF, STREAM_BUFFER);
    (void)setvbuf(stderr, NULL, _IOFBF, STREAM_BUFFER);
    code_page_before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    (void)atexit(end_program);
    /* No dialog may stop a build, and no library is taken from the project that is being built. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetDllDirectoryW(L"");
}

static HANDLE handle_of(re2d_os_stream stream)
{
    return GetStdHandle(stream == RE2D_OS_STDOUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

bool re2d_os_is_terminal(re2d_os_stream stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void re2d_os_exit_now(re2d_os_stream stream, const char *text, int32_t code)
{
    (void)re2d_os_write((re2d_os_handle)handle_of(stream), text, strlen(text));
    restore_console();
    _exit(code);
}

/* A backslash is special only in a run that ends at a quotation mark. */
static const char *in_quotes(re2d_pool *pool, const char *word)
{
    char *text = RE2D_NEW(pool, char, 2 * strlen(word) + 3);
    char *out = text;
    *out++ = '"';
    for (const char *at = word; *at; at++) {
        const char after_run = at[strspn(at, "\\")];
        if (after_run == '"' || !after_run)
            *out++ = '\\';
        *out++ = *at;
    }
    *out = '"';
    return text;
}

int32_t re2d_os_hand_over(const char *name, const char *const *words)
{
    re2d_pool pool = {0};
    wchar_t *self = RE2D_NEW(&pool, wchar_t, LONGEST_PATH);
    GetModuleFileNameW(NULL, self, LONGEST_PATH);
    const char *own = re2d_win_plain_path(&pool, self);
    const char *path = re2d_format(&pool, "%.*s/%s.exe", (int)(strrchr(own, '/') - own), own, name);
    const char *line = in_quotes(&pool, name);
    for (; *words; words++)
        line = re2d_format(&pool, "%s %s", line, in_quotes(&pool, *words));
    PROCESS_INFORMATION child;
    STARTUPINFOW startup = {.cb = sizeof startup};
    const bool started = CreateProcessW(re2d_win_path(&pool, path), re2d_win_wide(&pool, line),
                                        NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child);
    if (!re2d_win_end(&pool, started))
        return -1;
    DWORD code = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &code);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return (int32_t)(code & INT32_MAX);
}
