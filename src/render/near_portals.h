/* Explains a picture that is blank because a portal is nearer than the near plane. */
#ifndef RE2D_RENDER_NEAR_PORTALS_H
#define RE2D_RENDER_NEAR_PORTALS_H

#include "base/diag.h"
#include "render/frame.h"

/* Reports PORTAL_TOO_NEAR at `where`, if some pixel looks through an open portal that the near
   plane has dropped. Returns whether it did. */
bool re2d_note_near_portal(const re2d_frame *frame, re2d_where where, re2d_diags *diags);

#endif
