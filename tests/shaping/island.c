#include "tests/shaping/island.h"

#include "landscape/coast.h"

static RE2D_LIST(re2d_land_source *) baked;
static re2d_diags diags;

void enter_islands(void)
{
    enter_scratch();
    OK("cp $SOURCE/fixtures/{landscapes/*,play/cone.png,pinned/isle.png} .");
}

void leave_islands(void)
{
    RE2D_EACH (source, baked)
        re2d_land_source_free(*source);
    re2d_diags_free(&diags);
    leave_scratch();
}

void save_recipe(const char *members)
{
    save("r.json", quoted(re2d_format(&pool, "{%s}", members)));
}

const re2d_land *bake_recipe(const char *members)
{
    save_recipe(members);
    re2d_land_source *source = RE2D_NEW(&pool, re2d_land_source, 1);
    RE2D_PUSH(&pool, baked, source);
    if (re2d_land_source_bake(source, NULL, "r.json", NULL, &diags))
        re2d_check_land_rules(&source->land, &diags);
    RE2D_EACH (diag, diags.list)
        cr_assert_eq(diag->severity, RE2D_INFO, "%s\n%s", members, diag->message);
    return &source->land;
}

void expect_code(const char *members, int32_t status, const char *severity, const char *code)
{
    save_recipe(members);
    EXITS(status, "re2dbake check r.json --strict --json");
    HAS(out, re2d_format(&pool, "\"severity\":\"%s\",\"code\":\"%s\"", severity, code));
}

re2dl_vertex vertex_at(const re2d_land *land, int32_t x, int32_t y)
{
    return re2d_vertex_at(land, re2d_live_index(&land->lattice, x, y));
}

int32_t height_at(const re2d_land *land, int32_t x, int32_t y)
{
    const re2dl_vertex vertex = vertex_at(land, x, y);
    return re2dl_height(&vertex);
}

const re2d_land_object *object_named(const re2d_land *land, const char *name)
{
    RE2D_EACH (object, land->objects)
        if (re2d_same(object->name, name))
            return object;
    cr_assert_fail("no object %s", name);
    return NULL;
}

int32_t *walk_from(const re2d_land *land, const re2d_land_object *start, int32_t type)
{
    int32_t *steps = RE2D_NEW(&pool, int32_t, land->count);
    size_t *queue = RE2D_NEW(&pool, size_t, land->count);
    memset(steps, -1, land->count * sizeof *steps);
    queue[0] = re2dl_index(&land->lattice, start->x, start->y);
    steps[queue[0]] = 0;
    for (size_t next = 0, end = 1; next < end; next++) {
        const re2dl_vertex here = re2d_vertex_at(land, queue[next]);
        for (int32_t i = 0; i < 6; i++) {
            const size_t to = re2d_neighbour(&land->lattice, queue[next], i);
            const re2dl_vertex there = re2d_vertex_at(land, to);
            if (steps[to] >= 0 || (type >= 0 && there.type != type) ||
                !re2dl_can_step(&here, &there, land->settings.max_climb))
                continue;
            steps[to] = steps[queue[next]] + 1;
            queue[end++] = to;
        }
    }
    return steps;
}
