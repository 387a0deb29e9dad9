/* The first name of re2d/landscape.h, which programs may go on using. */
#include "re2d/landscape.h"
