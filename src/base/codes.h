/* The diagnostics that any job may raise. */
#ifndef RE2D_BASE_CODES_H
#define RE2D_BASE_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_BASE_CODES(X) \
    X(USAGE, USAGE, "see \"re2dbake --help\"") \
    X(FILE_NOT_FOUND, FATAL, "check the path; one in a JSON file is relative to that file") \
    X(READ_FAILED, FATAL, "check that it is a file and that you may read it") \
    X(WRITE_FAILED, FATAL, "check the folder's permissions and free space") \
    X(GPU_UNAVAILABLE, FATAL, "install an EGL driver with OpenGL 4.5, or use --backend cpu") \
    X(OVERWRITE, ERROR, "choose another output with -o, or move that work away") \
    X(UNSUPPORTED, ERROR, "convert the file, or rebuild re2dbake with that library") \
    X(JSON_PARSE, ERROR, "fix the JSON at this place") \
    X(JSON_LENIENT, WARNING, "save it as plain UTF-8 JSON, or give the engine a bake of it") \
    X(FORMAT, ERROR, "see docs/commands.md for what each command takes") \
    X(VERSION, ERROR, "write \"version\": 1") \
    X(FIELD, ERROR, "the schemas, installed in share/re2dbake/schema, list every field") \
    X(RANGE, ERROR, "use a value inside the range") \
    X(LIMIT, ERROR, "stay within the limits in docs/limits.md") \
    X(KEY_MISSPELT, WARNING, "rename the key; as it stands it is ignored") \
    X(KEY_UNKNOWN, WARNING, "remove the key; it is ignored") \
    X(KEY_DUPLICATE, WARNING, "remove one of them; the first is used") \
    X(IMAGE_CORRUPT, ERROR, "export the image again")
// clang-format on

RE2D_BASE_CODES(RE2D_DECLARE_CODE)

#endif
