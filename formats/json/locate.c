/* Finds values in their text again. Nothing here runs unless there is something to report. */
#include "base/sort.h"
#include "base/text.h"
#include "formats/json/copies.h"
#include "formats/json/document.h"
#include "formats/json/scan.h"

#include <stdlib.h>

/* How much of a long line is shown on each side of the place, in bytes. */
enum {
    CONTEXT = 60
};

typedef struct {
    size_t offset;
    int32_t line;
    int32_t column;
} position;

typedef struct place {
    const cJSON *node;
    const struct place *parent;
    int32_t index; /* within the parent */
    re2d_json_extent extent;
    position key;
    position start;
} place;

struct re2d_json_places {
    place *all;
    const place **by_node;
    int32_t count;
};

static bool is_continuation(char c)
{
    return ((uint8_t)c & 0xC0) == 0x80;
}

static position advance(position at, const char *text, size_t offset)
{
    for (; at.offset < offset; at.offset++) {
        const char c = text[at.offset];
        const bool ends_line = c == '\n' || (c == '\r' && text[at.offset + 1] != '\n');
        at.line += ends_line;
        at.column = ends_line ? 1 : at.column + !is_continuation(c);
    }
    return at;
}

static int32_t characters(const char *text, size_t from, size_t to)
{
    int32_t count = 0;
    for (size_t i = from; i < to; i++)
        count += !is_continuation(text[i]);
    return count;
}

static void set_position(re2d_diags *diags, re2d_diag *diag, const char *text, position at,
                         size_t end)
{
    size_t from = at.offset;
    size_t to = at.offset;
    while (from > 0 && !strchr("\r\n", text[from - 1]) &&
           (at.offset - from < CONTEXT || is_continuation(text[from])))
        from--;
    while (!strchr("\r\n", text[to]) && (to - at.offset < CONTEXT || is_continuation(text[to])))
        to++;
    diag->line = at.line;
    diag->column = at.column;
    diag->excerpt = re2d_text_n(&diags->pool, text + from, to - from);
    diag->mark = characters(text, from, at.offset);
    diag->mark_length = characters(text, at.offset, end < to ? end : to);
}

void re2d_locate_in_text(re2d_diags *diags, const char *text, size_t offset)
{
    set_position(diags, re2d_latest(diags), text, advance((position){0, 1, 1}, text, offset),
                 offset + 1);
}

/* The scanner and cJSON both meet values in document order. */
static void pair_up(re2d_json_places *places, const cJSON *node, const place *parent, int32_t index)
{
    place *self = &places->all[places->count];
    *self = (place){.node = node, .parent = parent, .index = index};
    places->by_node[places->count++] = self;
    int32_t child_index = 0;
    RE2D_JSON_EACH (child, node)
        pair_up(places, child, self, child_index++);
}

static int compare_nodes(const void *a, const void *b)
{
    return RE2D_ORDER((uintptr_t)(*(const place *const *)a)->node,
                      (uintptr_t)(*(const place *const *)b)->node);
}

static re2d_json_places *find_places(re2d_json *json)
{
    re2d_pool scratch = {0};
    re2d_json_scanner scanner = {.text = re2d_copy(&scratch, json->text, json->size + 1),
                                 .size = json->size,
                                 .pool = &scratch};
    re2d_json_scan(&scanner);
    re2d_json_places *places = RE2D_NEW(&json->pool, re2d_json_places, 1);
    places->all = RE2D_NEW(&json->pool, place, scanner.extents.count);
    places->by_node = RE2D_NEW(&json->pool, const place *, scanner.extents.count);
    pair_up(places, json->root, NULL, 0);
    position at = {0, 1, 1};
    for (int32_t i = 0; i < places->count; i++) {
        place *p = &places->all[i];
        p->extent = scanner.extents.at[i];
        p->key = advance(at, json->text, p->extent.key);
        p->start = advance(p->key, json->text, p->extent.start);
        at = p->start;
    }
    re2d_sort(places->by_node, places->count, sizeof(const place *), compare_nodes);
    re2d_pool_free(&scratch);
    return places;
}

static const place *place_of(re2d_json *json, const void *node)
{
    if (!node || !json || !json->root)
        return NULL;
    if (!json->places)
        json->places = find_places(json);
    const place *wanted = &(place){.node = node};
    const place *const *found = bsearch(&wanted, json->places->by_node, (size_t)json->places->count,
                                        sizeof(const place *), compare_nodes);
    return found ? *found : NULL;
}

re2d_json *re2d_json_holder(re2d_json *json, const void *node)
{
    while (json && !place_of(json, node))
        json = json->next;
    return json;
}

int32_t re2d_json_line(re2d_json *json, const void *node)
{
    const place *p = place_of(re2d_json_holder(json, node), node);
    return p ? p->start.line : 0;
}

static void put_pointer(re2d_buffer *pointer, const place *p)
{
    if (!p->parent)
        return;
    put_pointer(pointer, p->parent);
    re2d_put_text(pointer, "/");
    if (!p->node->string)
        re2d_put_format(pointer, "%d", p->index);
    for (const char *c = p->node->string; c && *c; c++) {
        if (*c == '~' || *c == '/')
            re2d_put_text(pointer, *c == '~' ? "~0" : "~1");
        else
            re2d_put(pointer, c, 1);
    }
}

static bool is_ignored(const place *p, re2d_code wanted)
{
    for (; p; p = p->parent) {
        const cJSON *codes = re2d_json_get(p->node, "ignore");
        RE2D_JSON_EACH (code, codes)
            if (re2d_same(cJSON_GetStringValue(code), re2d_code_name(wanted)))
                return true;
    }
    return false;
}

bool re2d_json_ignores(re2d_json *json, const void *node, re2d_code code)
{
    re2d_json *holder = re2d_json_holder(json, node);
    /* What a file silences as a whole, it silences in those that it includes. */
    return is_ignored(place_of(holder, node), code) ||
           (holder && holder != json && is_ignored(place_of(json, json->root), code));
}

static void list_ignored(re2d_pool *pool, const place *p, re2d_texts *names)
{
    for (; p; p = p->parent) {
        const cJSON *codes = re2d_json_get(p->node, "ignore");
        RE2D_JSON_EACH (code, codes)
            if (cJSON_IsString(code))
                RE2D_PUSH(pool, *names, code->valuestring);
    }
}

re2d_texts re2d_json_ignored(re2d_pool *pool, re2d_json *json, const void *node)
{
    re2d_texts names = {0};
    re2d_json *holder = re2d_json_holder(json, node);
    list_ignored(pool, place_of(holder, node), &names);
    if (holder && holder != json)
        list_ignored(pool, place_of(json, json->root), &names);
    return names;
}

static void describe(re2d_json *json, re2d_diag *diag, const place *p)
{
    re2d_diags *diags = json->diags;
    const bool about_key = diag->code == RE2D_D_KEY_MISSPELT || diag->code == RE2D_D_KEY_UNKNOWN ||
                           diag->code == RE2D_D_KEY_DUPLICATE;
    if (about_key)
        set_position(diags, diag, json->text, p->key, p->extent.key + strlen(p->node->string) + 2);
    else
        set_position(diags, diag, json->text, p->start, p->extent.end);
    re2d_buffer pointer = {.pool = &json->pool};
    put_pointer(&pointer, p);
    diag->pointer = re2d_text(&diags->pool, re2d_buffer_text(&pointer));
    re2d_release(&json->pool, pointer.at);
    for (; p && !diag->id; p = p->parent)
        diag->id = re2d_text(&diags->pool, re2d_json_text(p->node, "id"));
    diag->file = json->path;
    diag->where.node = NULL;
}

void re2d_json_locate(re2d_json *json)
{
    if (!json->root)
        return;
    int32_t kept = 0;
    re2d_copies copies = {0};
    RE2D_EACH (diag, json->diags->list) {
        re2d_json *holder = re2d_json_holder(json, diag->where.node);
        const place *p = place_of(holder, diag->where.node);
        const cJSON *member =
            p && diag->where.field ? re2d_json_get(p->node, diag->where.field) : NULL;
        if (member)
            p = place_of(holder, member);
        if (diag->severity < RE2D_ERROR && p && re2d_json_ignores(json, p->node, diag->code))
            continue;
        if (p && holder != json && re2d_is_copy(&copies, diag)) {
            json->diags->errors -= diag->severity >= RE2D_ERROR;
            continue;
        }
        if (p)
            describe(holder, diag, p);
        json->diags->list.at[kept++] = *diag;
    }
    json->diags->list.count = kept;
    re2d_pool_free(&copies.pool);
}
