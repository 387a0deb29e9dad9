/* Changing bytes blindly mostly breaks JSON's syntax, so half of the changes to text put an awkward
 * value in a number's place. */
#include "base/noise.h"
#include "base/pool.h"

#include <stdio.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static bool is_numeric(uint8_t c)
{
    return (c >= '0' && c <= '9') || c == '-' || c == '.';
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    static const char *const awkward[] = {
        "0",       "-0",    "1",    "-1",  "0.001",  "0.0011", "1e-30", "1e-45",
        "99.9995", "100",   "255",  "256", "999999", "1e6",    "-1e6",  "2147483648",
        "1e38",    "1e999", "null", "[]",  "{}",     "\"\""};
    size_t start = size ? re2d_hash(1, 0, seed) % size : 0;
    while (start < size && !is_numeric(data[start]))
        start++;
    if (start == size || re2d_hash(2, 0, seed) % 2 || memchr(data + 1, 0, size - 1))
        return LLVMFuzzerMutate(data, size, most);
    size_t end = start;
    while (start > 0 && is_numeric(data[start - 1]))
        start--;
    while (end < size && is_numeric(data[end]))
        end++;
    char ordinary[16];
    (void)snprintf(ordinary, sizeof ordinary, "%g", (re2d_hash(3, 0, seed) % 2400) / 8.0);
    const uint32_t choice = re2d_hash(4, 0, seed) % (uint32_t)(RE2D_COUNT(awkward) * 3 / 2);
    const char *value = choice < RE2D_COUNT(awkward) ? awkward[choice] : ordinary;
    const size_t length = strnlen(value, sizeof ordinary);
    if (size - (end - start) + length > most)
        return LLVMFuzzerMutate(data, size, most);
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, value, length);
    return size - (end - start) + length;
}
