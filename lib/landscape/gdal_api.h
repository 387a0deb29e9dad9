/* The part of GDAL's C interface that is used. The library is loaded when a file first needs it,
   so neither it nor its headers are needed to build or start the program. */
#ifndef RE2D_LIB_LANDSCAPE_GDAL_API_H
#define RE2D_LIB_LANDSCAPE_GDAL_API_H

#include <stdbool.h>
#include <stddef.h>

/* GDAL's CPLXMLNode. */
typedef struct re2d_gdal_node {
    int type;
    char *value;
    struct re2d_gdal_node *next;
    struct re2d_gdal_node *child;
} re2d_gdal_node;

/* The values of GDAL's own constants. */
enum {
    RE2D_GDAL_ELEMENT = 0,
    RE2D_GDAL_TEXT = 1,
    RE2D_GDAL_FAILURE = 3,
    RE2D_GDAL_OPEN_RASTER = 0x02,
    RE2D_GDAL_OPEN_VERBOSE = 0x40,
    RE2D_GDAL_BYTE = 1,
    RE2D_GDAL_FLOAT32 = 6,
    RE2D_GDAL_PALETTE_BAND = 2,
    RE2D_GDAL_RED_BAND = 3,
    RE2D_GDAL_ALPHA_BAND = 6,
    RE2D_GDAL_CYAN_BAND = 10,
    RE2D_GDAL_MASK_PER_DATASET = 0x02,
    RE2D_GDAL_MASK_IS_ALPHA = 0x04
};

typedef void re2d_gdal_handler(int severity, int number, const char *message);
typedef void *re2d_gdal_fetcher(const char *url, const char *const *options, void *progress,
                                void *progress_user, void *write, void *write_user, void *user);

/* X(result, name, parameters) */
#define RE2D_GDAL_CALLS(X)                                                                         \
    X(void *, GDALOpenEx,                                                                          \
      (const char *, unsigned, const char *const *, const char *const *, const char *const *))     \
    X(void *, GDALIdentifyDriverEx,                                                                \
      (const char *, unsigned, const char *const *, const char *const *))                          \
    X(void, GDALClose, (void *))                                                                   \
    X(void *, GDALGetDatasetDriver, (void *))                                                      \
    X(const char *, GDALGetDriverShortName, (void *))                                              \
    X(char **, GDALGetFileList, (void *))                                                          \
    X(const char *, GDALGetMetadataItem, (void *, const char *, const char *))                     \
    X(int, GDALGetRasterXSize, (void *))                                                           \
    X(int, GDALGetRasterYSize, (void *))                                                           \
    X(int, GDALGetRasterCount, (void *))                                                           \
    X(int, GDALGetGeoTransform, (void *, double *))                                                \
    X(const char *, GDALGetProjectionRef, (void *))                                                \
    X(void *, GDALGetRasterBand, (void *, int))                                                    \
    X(int, GDALGetRasterDataType, (void *))                                                        \
    X(int, GDALGetDataTypeSizeBytes, (int))                                                        \
    X(const char *, GDALGetDataTypeName, (int))                                                    \
    X(int, GDALGetRasterColorInterpretation, (void *))                                             \
    X(void *, GDALGetRasterColorTable, (void *))                                                   \
    X(int, GDALGetColorEntryCount, (void *))                                                       \
    X(const short *, GDALGetColorEntry, (void *, int))                                             \
    X(double, GDALGetRasterNoDataValue, (void *, int *))                                           \
    X(double, GDALGetRasterScale, (void *, int *))                                                 \
    X(double, GDALGetRasterOffset, (void *, int *))                                                \
    X(int, GDALGetMaskFlags, (void *))                                                             \
    X(void *, GDALGetMaskBand, (void *))                                                           \
    X(int, GDALRasterIO, (void *, int, int, int, int, int, void *, int, int, int, int, int))       \
    X(void, CSLDestroy, (char **))                                                                 \
    X(re2d_gdal_node *, CPLParseXMLString, (const char *))                                         \
    X(void, CPLDestroyXMLNode, (re2d_gdal_node *))                                                 \
    X(const char *, CPLGetXMLValue, (const re2d_gdal_node *, const char *, const char *))          \
    X(void, CPLPushErrorHandlerEx, (re2d_gdal_handler *, void *))                                  \
    X(void *, CPLGetErrorHandlerUserData, (void))                                                  \
    X(void, CPLPopErrorHandler, (void))                                                            \
    X(char **, CPLGetThreadLocalConfigOptions, (void))                                             \
    X(void, CPLSetThreadLocalConfigOptions, (char **))                                             \
    X(void, CPLSetThreadLocalConfigOption, (const char *, const char *))                           \
    X(int, CPLHTTPPushFetchCallback, (re2d_gdal_fetcher *, void *))                                \
    X(int, CPLHTTPPopFetchCallback, (void))                                                        \
    X(void *, CPLCalloc, (size_t, size_t))

#define RE2D_GDAL_MEMBER(result, name, parameters) result(*name) parameters;

typedef struct {
    RE2D_GDAL_CALLS(RE2D_GDAL_MEMBER)
    /* The drivers that may be used: they read rasters, from the disk alone. It ends in NULL. */
    const char *const *drivers;
    /* Those and the ones for formats that re2dbake reads itself, for a virtual raster's sources. */
    const char *const *source_drivers;
} re2d_gdal;

/* NULL if GDAL 3.2 or later is not installed. RE2D_GDAL names another library file to load. */
const re2d_gdal *re2d_gdal_load(void);

/* Between these, GDAL prints nothing on this thread and reaches no network. */
typedef struct {
    const re2d_gdal *gdal;
    char **options_before;
    char failure[256]; /* the first, or empty */
} re2d_gdal_session;

void re2d_gdal_begin(re2d_gdal_session *session, const re2d_gdal *gdal);
void re2d_gdal_end(re2d_gdal_session *session);

#endif
