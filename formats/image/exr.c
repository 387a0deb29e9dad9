/* Chooses an EXR's channels, and decodes them a chunk at a time. */
#include "formats/image/exr.h"

#include "base/image.h"
#include "base/maths.h"
#include "base/text.h"

bool re2d_is_exr(re2d_bytes bytes)
{
    return re2d_starts_with(bytes, "\x76\x2F\x31\x01", 4);
}

#ifdef RE2D_HAVE_OPENEXR
#include <openexr.h>

typedef struct {
    re2d_bytes bytes;
    re2d_pool *pool;
    re2d_exr *result;
    exr_context_t context;
    exr_decode_pipeline_t pipeline;
    bool pipeline_started;
    exr_attr_box2i_t window;
    int32_t wanted[4]; /* the channel for each plane */
    int32_t colors;
    float *chunk; /* every channel of one chunk, plane after plane */
    size_t chunk_room;
} reader;

static int64_t on_read(exr_const_context_t context, void *user, void *buffer, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t error)
{
    (void)context;
    (void)error;
    const re2d_bytes *bytes = &((const reader *)user)->bytes;
    if (offset > bytes->size)
        return -1;
    size = RE2D_MIN(size, bytes->size - offset);
    memcpy(buffer, bytes->at + offset, size);
    return (int64_t)size;
}

static int64_t on_size(exr_const_context_t context, void *user)
{
    (void)context;
    return (int64_t)((const reader *)user)->bytes.size;
}

static void on_error(exr_const_context_t context, exr_result_t code, const char *message)
{
    (void)context;
    (void)code;
    (void)message;
}

/* The channel called `name`, or -1. */
static int32_t find_channel(const exr_attr_chlist_t *list, const char *name)
{
    for (int32_t i = 0; i < list->num_channels; i++)
        if (re2d_same(list->entries[i].name.str, name))
            return i;
    return -1;
}

/* The one channel that ends so, or with `matching` false that does not; else -1. */
static int32_t only_channel(const exr_attr_chlist_t *list, const char *ending, bool matching)
{
    int32_t found = -1;
    for (int32_t i = 0; i < list->num_channels; i++) {
        const char *name = list->entries[i].name.str;
        if ((re2d_ends_with(name, ending) || re2d_same(name, ending + 1)) != matching)
            continue;
        if (found >= 0)
            return -1;
        found = i;
    }
    return found;
}

/* The channel that stands for the picture if it is grey, or -1. */
static int32_t first_channel(const exr_attr_chlist_t *list)
{
    const int32_t choices[] = {find_channel(list, "R"),
                               find_channel(list, "Y"),
                               only_channel(list, "Combined.R", true),
                               only_channel(list, ".R", true),
                               only_channel(list, ".height", true),
                               only_channel(list, ".Y", true),
                               only_channel(list, ".A", false),
                               list->num_channels == 1 ? 0 : -1};
    for (int32_t i = 0; i < RE2D_COUNT(choices); i++)
        if (choices[i] >= 0)
            return choices[i];
    return -1;
}

static const char *no_channel_stands_out(re2d_pool *pool, const exr_attr_chlist_t *list)
{
    const char **names = RE2D_NEW(pool, const char *, list->num_channels + 1);
    for (int32_t i = 0; i < list->num_channels; i++)
        names[i] = list->entries[i].name.str;
    return re2d_format(pool, "the picture could be %s; save one channel or layer alone",
                       re2d_word_choices(pool, names));
}

/* These return what is wrong, or NULL. */
static const char *choose_channels(reader *r, const exr_attr_chlist_t *list)
{
    const int32_t first = first_channel(list);
    if (first < 0)
        return no_channel_stands_out(r->pool, list);
    const char *name = list->entries[first].name.str;
    const char *dot = strrchr(name, '.');
    const int32_t layer_length = dot ? (int32_t)(dot - name) + 1 : 0;
    r->wanted[0] = first;
    for (int32_t plane = 1; plane < r->colors; plane++) {
        const int32_t own =
            find_channel(list, re2d_format(r->pool, "%.*s%c", layer_length, name, "RGBA"[plane]));
        if (own < 0 && plane == 3)
            return "it has no alpha channel";
        r->wanted[plane] = own < 0 ? first : own;
    }
    r->result->half = list->entries[first].pixel_type == EXR_PIXEL_HALF;
    return NULL;
}

static const char *check_channels(reader *r, exr_compression_t compression)
{
    const exr_attr_chlist_t *list = NULL;
    if (exr_get_channels(r->context, 0, &list) != EXR_ERR_SUCCESS || list->num_channels < 1 ||
        list->num_channels > 64)
        return "it has no channels, or over 64";
    int32_t wide = 0;
    for (int32_t i = 0; i < list->num_channels; i++) {
        if (list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1)
            return "it has subsampled channels";
        wide += list->entries[i].pixel_type != EXR_PIXEL_HALF;
    }
    /* Refused with any version of the library, so that no result depends on which is installed. */
    if ((compression == EXR_COMPRESSION_B44 || compression == EXR_COMPRESSION_B44A) && wide > 0 &&
        list->num_channels > 1)
        return "OpenEXR 3.1 scrambles 32-bit channels under B44 compression; save it as ZIP";
    return choose_channels(r, list);
}

/* Every channel gets a buffer, because OpenEXR 3.1.5 crashes on one that has none. */
static bool decode_chunk(reader *r, const exr_chunk_info_t *chunk)
{
    exr_decode_pipeline_t *pipeline = &r->pipeline;
    const exr_result_t ready = r->pipeline_started
                                   ? exr_decoding_update(r->context, 0, chunk, pipeline)
                                   : exr_decoding_initialize(r->context, 0, chunk, pipeline);
    if (ready != EXR_ERR_SUCCESS)
        return false;
    r->pipeline_started = true;
    const size_t pixels = (size_t)chunk->width * (size_t)chunk->height;
    if (pixels * (size_t)pipeline->channel_count > r->chunk_room) {
        r->chunk_room = pixels * (size_t)pipeline->channel_count;
        r->chunk = RE2D_NEW(r->pool, float, r->chunk_room);
    }
    for (int32_t i = 0; i < pipeline->channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[i];
        channel->decode_to_ptr = (uint8_t *)(r->chunk + (size_t)i * pixels);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = chunk->width * (int32_t)sizeof(float);
    }
    return exr_decoding_choose_default_routines(r->context, 0, pipeline) == EXR_ERR_SUCCESS &&
           exr_decoding_run(r->context, 0, pipeline) == EXR_ERR_SUCCESS;
}

static bool read_chunk(reader *r, const exr_chunk_info_t *chunk, int32_t left, int32_t top)
{
    const re2d_exr *exr = r->result;
    if (chunk->width < 1 || chunk->height < 1 || chunk->width > exr->width - left ||
        chunk->height > exr->height - top || !decode_chunk(r, chunk))
        return false;
    const size_t width = (size_t)chunk->width;
    for (int32_t plane = 0; plane < r->colors; plane++)
        for (int32_t y = 0; y < chunk->height; y++)
            memcpy(exr->planes[plane] + (size_t)(top + y) * (size_t)exr->width + left,
                   r->chunk +
                       ((size_t)r->wanted[plane] * (size_t)chunk->height + (size_t)y) * width,
                   width * sizeof(float));
    return true;
}

static bool read_chunks(reader *r, bool tiled)
{
    int32_t size[] = {r->result->width, 0};
    bool ok = (tiled ? exr_get_tile_sizes(r->context, 0, 0, 0, &size[0], &size[1])
                     : exr_get_scanlines_per_chunk(r->context, 0, &size[1])) == EXR_ERR_SUCCESS &&
              size[0] > 0 && size[1] > 0;
    for (int32_t top = 0; ok && top < r->result->height; top += size[1]) {
        for (int32_t left = 0; ok && left < r->result->width; left += size[0]) {
            exr_chunk_info_t chunk;
            ok = (tiled ? exr_read_tile_chunk_info(r->context, 0, left / size[0], top / size[1], 0,
                                                   0, &chunk)
                        : exr_read_scanline_chunk_info(r->context, 0, r->window.min.y + top,
                                                       &chunk)) == EXR_ERR_SUCCESS &&
                 read_chunk(r, &chunk, left, top);
        }
    }
    return ok;
}

/* Returns what is wrong, or NULL. */
static const char *read_part(reader *r)
{
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    if (exr_get_storage(r->context, 0, &storage) != EXR_ERR_SUCCESS ||
        exr_get_compression(r->context, 0, &compression) != EXR_ERR_SUCCESS ||
        exr_get_data_window(r->context, 0, &r->window) != EXR_ERR_SUCCESS)
        return "its header is damaged";
    if (storage > EXR_STORAGE_TILED)
        return "it has deep channels";
    const char *problem = check_channels(r, compression);
    if (problem)
        return problem;
    const int64_t width = (int64_t)r->window.max.x - r->window.min.x + 1;
    const int64_t height = (int64_t)r->window.max.y - r->window.min.y + 1;
    if (width < 1 || height < 1 || width > RE2D_MAX_PICTURE_SIDE + 1 ||
        height > RE2D_MAX_PICTURE_SIDE + 1)
        return "a side is over 16385 pixels, the limit";
    if ((uint64_t)(width * height) / 4096 > r->bytes.size)
        return "its header promises more pixels than the file can hold";
    r->result->width = (int32_t)width;
    r->result->height = (int32_t)height;
    for (int32_t plane = 0; plane < r->colors; plane++)
        r->result->planes[plane] = RE2D_NEW(r->pool, float, width *height);
    if (read_chunks(r, storage == EXR_STORAGE_TILED))
        return NULL;
    return compression >= EXR_COMPRESSION_DWAA
               ? "this OpenEXR library lacks DWA compression; save it as ZIP"
               : "its pixel data is damaged or cut short";
}

bool re2d_exr_decode(re2d_pool *pool, re2d_bytes bytes, int32_t colors, re2d_exr *exr,
                     re2d_diags *diags)
{
    *exr = (re2d_exr){0};
    reader r = {.bytes = bytes, .pool = pool, .result = exr, .colors = colors};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = &r;
    setup.read_fn = on_read;
    setup.size_fn = on_size;
    setup.error_handler_fn = on_error;
    const char *problem = exr_start_read(&r.context, "memory", &setup) == EXR_ERR_SUCCESS
                              ? read_part(&r)
                              : "its header is damaged";
    if (r.pipeline_started)
        exr_decoding_destroy(r.context, &r.pipeline);
    if (r.context)
        exr_finish(&r.context);
    return !problem || re2d_report(diags, RE2D_D_IMAGE_CORRUPT, RE2D_NOWHERE,
                                   "cannot read this EXR: %s", problem);
}
#else
bool re2d_exr_decode(re2d_pool *pool, re2d_bytes bytes, int32_t colors, re2d_exr *exr,
                     re2d_diags *diags)
{
    (void)pool;
    (void)bytes;
    (void)colors;
    *exr = (re2d_exr){0};
    return re2d_report(diags, RE2D_D_UNSUPPORTED, RE2D_NOWHERE,
                       "this is an EXR file, and this re2dbake was built without OpenEXR");
}
#endif
