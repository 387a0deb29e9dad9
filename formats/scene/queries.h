/* Queries and their answers as JSON, in the engine's words. */
#ifndef RE2D_FORMATS_SCENE_QUERIES_H
#define RE2D_FORMATS_SCENE_QUERIES_H

#include "formats/json/fields.h"
#include "formats/json/writer.h"
#include "render/explain.h"
#include "scene/query.h"

/* One element of a scene's "queries". False, with an error, if it names no operation; wrong
   arguments are for re2d_scene_ask() to reject. */
bool re2d_read_query(const cJSON *element, re2d_query *query, re2d_diags *diags);
/* For any operation but "pixel" and "bakedLightAt", unless those were rejected. */
void re2d_write_answer(re2d_writer *w, re2d_query_op op, const re2d_answer *answer);
/* `source` is the document of the scene's world, which gives the lines. */
void re2d_write_explanation(re2d_writer *w, const re2d_explanation *explanation,
                            const re2d_scene *scene, re2d_json *source);
/* The same, as members of the object being written. */
void re2d_write_explanation_members(re2d_writer *w, const re2d_explanation *explanation,
                                    const re2d_scene *scene, re2d_json *source);
/* A few words for why a lamp does or does not light a point. */
const char *re2d_lamp_outcome_name(re2d_lamp_outcome outcome);

#endif
