/* Finds a device through libEGL, with no window system. */
#include "lib/gpu/opengl.h"
#include "lib/os/system.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEVICES = 32
};

#define EGL_FUNCTIONS(X)                                                                           \
    X(BINDAPI, BindAPI)                                                                            \
    X(CREATECONTEXT, CreateContext)                                                                \
    X(DESTROYCONTEXT, DestroyContext)                                                              \
    X(GETPLATFORMDISPLAYEXT, GetPlatformDisplayEXT)                                                \
    X(INITIALIZE, Initialize)                                                                      \
    X(MAKECURRENT, MakeCurrent)                                                                    \
    X(QUERYDEVICESEXT, QueryDevicesEXT)                                                            \
    X(QUERYDEVICESTRINGEXT, QueryDeviceStringEXT)                                                  \
    X(RELEASETHREAD, ReleaseThread)                                                                \
    X(TERMINATE, Terminate)

#define EGL_MEMBER(upper, name) PFNEGL##upper##PROC name;
#define EGL_LOAD(upper, name) found &= (egl->name = (PFNEGL##upper##PROC)find("egl" #name)) != NULL;
#define GL_LOAD(upper, name) found &= (gl->name = (PFNGL##upper##PROC)find("gl" #name)) != NULL;

typedef struct re2d_egl {
    EGL_FUNCTIONS(EGL_MEMBER)
    EGLDisplay display;
    EGLContext context;
} re2d_egl;

static bool load_egl(re2d_egl *egl, PFNEGLGETPROCADDRESSPROC find)
{
    bool found = true;
    EGL_FUNCTIONS(EGL_LOAD)
    return found;
}

static bool load_gl(re2d_gl *gl, PFNEGLGETPROCADDRESSPROC find)
{
    bool found = true;
    RE2D_GL_FUNCTIONS(GL_LOAD)
    return found;
}

static bool try_device(re2d_egl *egl, EGLDeviceEXT device)
{
    static const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    4,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    5,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    egl->display = egl->GetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!egl->display || !egl->Initialize(egl->display, NULL, NULL))
        return false;
    egl->context =
        egl->BindAPI(EGL_OPENGL_API) ? egl->CreateContext(egl->display, NULL, NULL, wanted) : NULL;
    if (egl->context && egl->MakeCurrent(egl->display, NULL, NULL, egl->context))
        return true;
    egl->context = NULL;
    egl->Terminate(egl->display);
    return false;
}

static bool is_software(const re2d_egl *egl, EGLDeviceEXT device)
{
    const char *extensions = egl->QueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

/* Hardware comes first, unless Mesa's usual variable rules it out. */
static bool choose_device(re2d_egl *egl)
{
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!egl->QueryDevicesEXT(MOST_DEVICES, devices, &count))
        return false;
    const char *setting = getenv("LIBGL_ALWAYS_SOFTWARE");
    for (int32_t software = re2d_same(setting, "1") || re2d_same(setting, "true"); software < 2;
         software++)
        for (int32_t i = 0; i < count; i++)
            if (is_software(egl, devices[i]) == software && try_device(egl, devices[i]))
                return true;
    return false;
}

const char *re2d_egl_open(re2d_gpu *gpu)
{
    gpu->driver->egl = RE2D_NEW(&gpu->pool, re2d_egl, 1);
    void *library = re2d_os_load_library("libEGL.so.1");
    if (!library)
        return "libEGL.so.1 cannot be loaded";
    const PFNEGLGETPROCADDRESSPROC find =
        (PFNEGLGETPROCADDRESSPROC)re2d_os_symbol(library, "eglGetProcAddress");
    if (!find || !load_egl(gpu->driver->egl, find))
        return "EGL has no driver that can list its devices";
    if (!choose_device(gpu->driver->egl) || !load_gl(&gpu->driver->gl, find))
        return "no EGL device offers OpenGL 4.5";
    return NULL;
}

void re2d_egl_close(re2d_gpu *gpu)
{
    const re2d_egl *egl = gpu->driver->egl;
    if (!egl->context)
        return;
    egl->MakeCurrent(egl->display, NULL, NULL, NULL);
    egl->DestroyContext(egl->display, egl->context);
    /* The display is the whole process's, so it is not terminated. */
    egl->ReleaseThread();
}
