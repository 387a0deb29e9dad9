/* Loads GDAL, and keeps it to local files. Only the drivers below are registered, and all settings
   are the calling thread's, so that a host's own use of GDAL is left as it is. */
#include "lib/landscape/gdal_api.h"

#include "base/pool.h"
#include "lib/os/system.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    OLDEST_ABI = 28, /* of GDAL 3.2 */
    NEWEST_ABI = 48,
    HTTP_RESULT_ROOM = 256 /* more than a CPLHTTPResult takes */
};

/* X(the driver's name, that of its registering function). Those that know a file only by its
   sidecar or by parsing it come last, as in GDAL's own order. */
// clang-format off
#define DRIVERS(X) \
    X("VRT", "VRT") X("HFA", "HFA") X("AIG", "AIGrid") \
    X("GRASSASCIIGrid", "GRASSASCIIGrid") X("DTED", "DTED") X("JPEG", "JPEG") \
    X("GIF", "GIF") X("FITS", "FITS") X("BMP", "BMP") \
    X("PCRaster", "PCRaster") X("Leveller", "Leveller") X("Terragen", "Terragen") \
    X("netCDF", "netCDF") X("JP2OpenJPEG", "JP2OpenJPEG") X("RST", "IDRISI") \
    X("GSAG", "GSAG") X("GSBG", "GSBG") X("GS7BG", "GS7BG") \
    X("WEBP", "WEBP") X("PNM", "PNM") X("BT", "BT") \
    X("RRASTER", "RRASTER") X("USGSDEM", "USGSDEM") X("GXF", "GXF") \
    X("BAG", "BAG") X("HDF5", "HDF5") X("HDF5Image", "HDF5Image") \
    X("SAGA", "SAGA") X("XYZ", "XYZ") X("HF2", "HF2") \
    X("ZMap", "ZMap") X("SIGDEM", "SIGDEM") X("TGA", "TGA") \
    X("GenBin", "GenBin") X("ENVI", "ENVI") X("EHdr", "EHdr")
// clang-format on
#define SOURCE_DRIVERS(X)                                                                          \
    X("GTiff", "GTiff") X("PNG", "PNG") X("AAIGrid", "AAIGrid") X("SRTMHGT", "SRTMHGT") DRIVERS(X)

#define DRIVER_NAME(name, function) name,
#define DRIVER_FUNCTION(name, function) "GDALRegister_" function,

static const char *const drivers[] = {DRIVERS(DRIVER_NAME) NULL};
static const char *const source_drivers[] = {SOURCE_DRIVERS(DRIVER_NAME) NULL};
static const char *const registrars[] = {SOURCE_DRIVERS(DRIVER_FUNCTION)};

static void *open_library(void)
{
    const char *chosen = getenv("RE2D_GDAL");
    if (chosen && *chosen)
        return re2d_os_load_library(chosen);
    void *library = NULL;
    char name[32];
    for (int32_t abi = NEWEST_ABI; !library && abi >= OLDEST_ABI; abi--) {
        (void)snprintf(name, sizeof name, "libgdal.so.%d", abi);
        library = re2d_os_load_library(name);
        (void)snprintf(name, sizeof name, "libgdal.%d.dylib", abi);
        library = library ? library : re2d_os_load_library(name);
    }
    return library ? library : re2d_os_load_library("gdal.dll");
}

#define FIND_CALL(result, name, parameters)                                                        \
    gdal->name = (result(*) parameters)re2d_os_symbol(library, #name);                             \
    whole &= gdal->name != NULL;

static bool load(re2d_gdal *gdal)
{
    void *library = open_library();
    if (!library)
        return false;
    bool whole = true;
    RE2D_GDAL_CALLS(FIND_CALL)
    gdal->drivers = drivers;
    gdal->source_drivers = source_drivers;
    /* Builds of GDAL differ in their drivers. */
    for (int32_t i = 0; whole && i < RE2D_COUNT(registrars); i++) {
        const re2d_os_function registrar = re2d_os_symbol(library, registrars[i]);
        if (registrar)
            registrar();
    }
    return whole;
}

/* GDAL cannot be unloaded safely, so it stays for the life of the process. */
const re2d_gdal *re2d_gdal_load(void)
{
    static re2d_gdal gdal;
    static bool loaded;
    bool ready = false;
#pragma omp critical(re2d_gdal)
    {
        loaded = loaded || load(&gdal);
        ready = loaded;
    }
    return ready ? &gdal : NULL;
}

static void on_message(int severity, int number, const char *message)
{
    (void)number;
    re2d_gdal_session *session = re2d_gdal_load()->CPLGetErrorHandlerUserData();
    if (severity >= RE2D_GDAL_FAILURE && !session->failure[0])
        (void)snprintf(session->failure, sizeof session->failure, "%s", message);
}

/* Answers every request with a failure: a result whose first member, its status, is not 0. */
static void *refuse_fetch(const char *url, const char *const *options, void *progress,
                          void *progress_user, void *write, void *write_user, void *user)
{
    (void)url;
    (void)options;
    (void)progress;
    (void)progress_user;
    (void)write;
    (void)write_user;
    int *result = ((const re2d_gdal_session *)user)->gdal->CPLCalloc(1, HTTP_RESULT_ROOM);
    *result = 1;
    return result;
}

void re2d_gdal_begin(re2d_gdal_session *session, const re2d_gdal *gdal)
{
    static const char *const settings[][2] = {
        {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
        {"GDAL_VRT_ENABLE_PYTHON", "NO"},
        {"GDAL_NUM_THREADS", "1"},
        {"GDAL_PAM_ENABLED", "YES"},
        {"GDAL_DISABLE_READDIR_ON_OPEN", "FALSE"},
        {"GDAL_ERROR_ON_LIBJPEG_WARNING", "YES"},
        /* Otherwise a raw file that is cut short is filled with zeros. */
        {"RAW_CHECK_FILE_SIZE", "YES"},
        {"GDAL_ONE_BIG_READ", "NO"},
    };
    *session = (re2d_gdal_session){gdal, gdal->CPLGetThreadLocalConfigOptions(), ""};
    for (int32_t i = 0; i < RE2D_COUNT(settings); i++)
        gdal->CPLSetThreadLocalConfigOption(settings[i][0], settings[i][1]);
    gdal->CPLPushErrorHandlerEx(on_message, session);
    gdal->CPLHTTPPushFetchCallback(refuse_fetch, session);
}

void re2d_gdal_end(re2d_gdal_session *session)
{
    const re2d_gdal *gdal = session->gdal;
    gdal->CPLHTTPPopFetchCallback();
    gdal->CPLPopErrorHandler();
    gdal->CPLSetThreadLocalConfigOptions(session->options_before);
    gdal->CSLDestroy(session->options_before);
}
