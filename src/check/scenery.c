/* Sprites and decals that the game would never show. */
#include "check/checker.h"
#include "scene/decal_places.h"

void re2d_check_scenery(re2d_checker *c)
{
    RE2D_EACH (sprite, c->scene->sprites)
        if (re2d_sprite_span(c->world, sprite) < 0)
            re2d_report(
                c->diags, RE2D_D_SPRITE_OUTSIDE, RE2D_AT(sprite->origin, NULL),
                "the middle of the sprite at (%g, %g, %g) is in no span, so it is never drawn",
                sprite->at[0], sprite->at[1], sprite->at[2]);
    RE2D_EACH (decal, c->scene->decals)
        if (!re2d_decal_shows(c->world, decal))
            re2d_report(c->diags, RE2D_D_DECAL_OUTSIDE, RE2D_AT(decal->origin, NULL),
                        "this decal lies wholly off %s, so it is never drawn",
                        re2d_surface_words(c, decal->surface));
}
