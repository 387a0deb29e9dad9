/* The diagnostics that reading a heightmap raises. */
#ifndef RE2D_LANDSCAPE_HEIGHTMAP_CODES_H
#define RE2D_LANDSCAPE_HEIGHTMAP_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_HEIGHTMAP_CODES(X) \
    X(HEIGHTMAP, ERROR, "export the heightmap again") \
    X(HEIGHTMAP_AMBIGUOUS, ERROR, "pass --raw-size WxH, --raw-type and --byte-order") \
    X(HEIGHTMAP_COLOUR, WARNING, "pass --encoding terrain-rgb, terrarium or grey") \
    X(HEIGHTMAP_COARSE, WARNING, "export 16 bits, or bake at a smaller --size") \
    X(HEIGHTMAP_ASSUMED, INFO, "if that is wrong, export one band, north up") \
    X(HEIGHTMAP_HALF, WARNING, "pass --raw-type f16, or u16 to confirm it") \
    X(HEIGHTMAP_SPIKE, WARNING, "mend the samples, name their value with --nodata, or pass --keep-spikes if they are meant") \
    X(HEIGHTMAP_SEAM, WARNING, "export the tiles together, with one range of heights") \
    X(HEIGHTMAP_VOIDS, WARNING, "pass --nodata with that value to confirm it")
// clang-format on

RE2D_HEIGHTMAP_CODES(RE2D_DECLARE_CODE)

#endif
