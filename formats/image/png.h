/* PNG. Samples are read as stored: gamma, profiles and backgrounds never touch them. */
#ifndef RE2D_FORMATS_IMAGE_PNG_H
#define RE2D_FORMATS_IMAGE_PNG_H

#include "base/diag.h"
#include "base/image.h"
#include "formats/bytes.h"

/* Channels are grey, grey and alpha, RGB or RGBA; a palette is replaced by its colours. */
typedef struct {
    int32_t width;
    int32_t height;
    int32_t channels;
    int32_t depth; /* bits a sample, 1 to 16; 8 for a palette */
    bool has_key;  /* one colour, `key`, is transparent */
    uint16_t key[3];
    uint8_t *bytes; /* one a sample, or two with the high one first */
} re2d_png;

static inline uint32_t re2d_png_sample(const re2d_png *png, size_t pixel, int32_t channel)
{
    const size_t at = pixel * (size_t)png->channels + (size_t)channel;
    return png->depth == 16 ? (uint32_t)png->bytes[2 * at] << 8 | png->bytes[2 * at + 1]
                            : png->bytes[at];
}

bool re2d_is_png(re2d_bytes bytes);
/* The name of the format of a picture that is no PNG, such as "JPEG"; NULL if none is known. */
const char *re2d_other_picture_format(re2d_bytes bytes);
bool re2d_png_decode(re2d_pool *pool, re2d_bytes bytes, re2d_png *png, re2d_diags *diags);
/* As straight RGBA bytes. */
re2d_image re2d_png_to_image(re2d_pool *pool, const re2d_png *png);

/* As 8-bit RGB, or with `alpha` RGBA. Large pictures are drawn and handed on in bands. */
bool re2d_png_write(const re2d_picture *picture, bool alpha, re2d_sink *sink, void *user);
/* Whether a file that starts so is an RGB picture as we write it, and as 0.1.0 did. */
bool re2d_png_is_our_picture(re2d_bytes head);
/* As 8-bit RGB. */
re2d_bytes re2d_png_encode(re2d_pool *pool, const re2d_image *image);
/* RGBA unless every pixel is opaque. */
re2d_bytes re2d_png_encode_texture(re2d_pool *pool, const re2d_image *image);
/* Grey of 8 or 16 bits. */
re2d_bytes re2d_png_encode_grey(re2d_pool *pool, const uint16_t *samples, int32_t width,
                                int32_t height, int32_t depth);

#endif
