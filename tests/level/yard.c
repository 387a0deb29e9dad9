/* Sets the yard up. */
#include "tests/level/yard.h"

void enter_yard(void)
{
    enter_scratch();
    OK("cp $SOURCE/tests/level/yard/* $DEMO/textures/*.png .");
}

void vary_yard(const char *path, const char *old, const char *new)
{
    save(path, replaced(load_text("yard.json"), quoted(old), quoted(new)));
}
